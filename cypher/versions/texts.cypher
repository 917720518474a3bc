MATCH (d:Document) WHERE d.id IN $ids
RETURN d.id AS id, d.key AS key, d.title AS title,
  COLLECT { MATCH (d)-[:CONTAINS]->(p:Passage) RETURN p.text ORDER BY p.position } AS texts
