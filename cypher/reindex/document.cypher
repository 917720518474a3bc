MATCH (d:Document {id: $id})
RETURN d.sha256 AS sha256, d.title AS title, COLLECT {
  MATCH (d)-[:CONTAINS]->(p:Passage) RETURN p {.id, .text, .section} ORDER BY p.position
} AS passages
