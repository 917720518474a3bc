// A document that lends its period to its figures is one issue of a periodic report.
MATCH (d:Document {id: $id})
RETURN d.name AS name, d.kind AS kind, d.date AS date,
  EXISTS { (d)-[:STATES]->(:Finding {period_is_implied: true}) } AS has_own_period,
  COLLECT { MATCH (d)-[:CONTAINS]->(p:Passage) RETURN p.id ORDER BY p.position } AS passages
