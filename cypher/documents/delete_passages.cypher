MATCH (d:Document)-[:CONTAINS]->(p) WHERE d.id IN $ids
DETACH DELETE p
