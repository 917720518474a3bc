// The date of each of these passages' documents, and the tiers of the findings in it.
MATCH (d:Document)-[:CONTAINS]->(p:Passage) WHERE p.id IN $passages
RETURN p.id AS passage, d.date AS date, COLLECT {
  MATCH (p)<-[:IN]-(c)<-[:CITES]-(f:Finding) RETURN {start: c.start, tier: f.tier} ORDER BY c.start, f.tier
} AS findings
