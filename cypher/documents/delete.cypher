MATCH (d:Document) WHERE d.id IN $ids
CALL (d) {
  MATCH (d)<-[:READS]-(cell:Cell)
  OPTIONAL MATCH (cell)-[:CITES]->(c)
  DETACH DELETE cell, c
}
CALL (d) {
  MATCH (d)-[:CONTAINS]->()<-[:IN]-(c:Citation)
  DETACH DELETE c
}
CALL (d) {
  MATCH (d)-[:CONTAINS|STATES|NAMES|ASSERTS]->(part)
  DETACH DELETE part
}
DETACH DELETE d
