MATCH (d:Document) WHERE d.id IN $ids
SET d.pending = true
REMOVE d.compared_by
WITH d
CALL (d) {
  MATCH (d)-[r:REFERENCES|SUPERSEDES|DUPLICATES|EDITION_OF|ALIGNED_WITH|RELATED_TO|PART_OF|REPLIES_TO]->() DELETE r
}
CALL (d) {
  MATCH (d)-[:NAMES]->()-[r:REFERS_TO]->() DELETE r
}
CALL (d) {
  MATCH (d)-[:STATES]->(f)
  OPTIONAL MATCH (f)-[r:AGREES|CONTRADICTS|EXTENDS|QUALIFIES|DISMISSED]->()
  DELETE r
  REMOVE f.bucket, f.topic_bucket, f.awaits_gemini
}
