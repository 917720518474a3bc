// Links a contract to its amendments, and each changed term to the sentence that changed it.
MATCH (d:Document {id: $id})
CALL (d) { MATCH (amendment:Document) WHERE amendment.id IN $amendments CREATE (amendment)-[:AMENDS]->(d) }
CALL (d) {
  MATCH (d)-[r:STIPULATES]->(c) WHERE r.name IN $changed
  CREATE (d)-[:ONCE_STIPULATED {name: r.name}]->(c) DELETE r
}
UNWIND $quotes AS row
MATCH (p:Passage {id: row.passage})
MERGE (c:Citation {id: row.citation.id}) SET c += row.citation, c.workspace = $workspace, c.document = p.document
MERGE (c)-[:IN]->(p)
CREATE (d)-[:STIPULATES {name: row.name}]->(c)
