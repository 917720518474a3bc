// Some mail programs name only the message before, so a thread is known by the earliest message that is here.
MATCH (start:Document) WHERE start.id IN $ids AND start.first_message IS NOT NULL
MATCH (start)<-[:REPLIES_TO*0..]-(d)
WITH DISTINCT d
CALL (d) {
  MATCH (d)-[:REPLIES_TO*0..]->(top)
  WITH DISTINCT top WHERE NOT EXISTS { (top)-[:REPLIES_TO]->() }
  RETURN min(top.first_message) AS first
}
SET d.thread = coalesce(first, d.first_message)
