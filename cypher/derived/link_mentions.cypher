UNWIND $mentions AS id
MATCH (d)-[:NAMES]->(m:Mention {id: id})
CALL (m) {
  MATCH (m)-[:KNOWN_AS]->(s) RETURN s.targets AS targets LIMIT 1
}
CALL (m, targets) {
  MATCH (cited:Document) WHERE cited.id IN targets
  CREATE (m)-[:REFERS_TO]->(cited)
}
MATCH (e:Entity {id: targets[0]})
CREATE (m)-[:REFERS_TO]->(e)
WITH d, e, collect(m) AS mentions
CREATE (d)-[:MENTIONS]->(e)
FOREACH (_ IN [m IN mentions WHERE m.is_document_subject][..1] | CREATE (d)-[:ABOUT]->(e))
WITH e, mentions
CALL (e, mentions) {
  UNWIND mentions AS m
  UNWIND m.passages AS id
  WITH DISTINCT id
  MATCH (p:Passage {id: id})
  CREATE (p)-[:MENTIONS]->(e)
}
CALL (e, mentions) {
  UNWIND mentions AS m
  UNWIND m.subject_of AS id
  WITH DISTINCT id
  MATCH (p:Passage {id: id})
  CREATE (p)-[:ABOUT]->(e)
}
CALL (e, mentions) {
  UNWIND mentions AS m
  UNWIND m.tables AS id
  WITH DISTINCT id
  MATCH (t:Table {id: id})
  CREATE (t)-[:MENTIONS]->(e)
}
CALL (e, mentions) {
  UNWIND mentions AS m
  MATCH (m)<-[:CONCERNS]-(f)
  WITH DISTINCT f
  CREATE (f)-[:ABOUT]->(e)
}
