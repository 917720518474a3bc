MATCH (p:Passage) WHERE p.id IN $ids
MATCH (p)-[:MENTIONS]->(e:Entity) WHERE NOT e:Date AND NOT e:Money
WITH p, e, EXISTS { (p)-[:ABOUT]->(e) } AS is_subject ORDER BY is_subject DESC, e.name
RETURN p.id AS id, collect(e {.id, .name, .type})[..$most] AS entities
