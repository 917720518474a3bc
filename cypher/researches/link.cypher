MATCH (r:Research {id: $id})
CALL (r) { MATCH (d:Document) WHERE d.id IN $documents MERGE (r)-[:EXAMINES]->(d) }
CALL (r) { MATCH (f:Finding) WHERE f.id IN $findings MERGE (r)-[:RESTS_ON]->(f) }
