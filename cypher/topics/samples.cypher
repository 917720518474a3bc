// Up to $most passages of each document, spread over its length.
UNWIND $ids AS id
MATCH (d:Document {id: id})
WITH d, COLLECT { MATCH (d)-[:CONTAINS]->(p:Passage) WHERE p.embedding IS NOT NULL RETURN p ORDER BY p.position } AS passages
WHERE size(passages) > 0
WITH d, [n IN range(0, size(passages) - 1, 1 + (size(passages) - 1) / $most) | passages[n]] AS sample
RETURN d.id AS id, d.name AS name, d.title AS title, d.languages AS languages,
  [p IN sample | p {.text, .section, .embedding}] AS passages
