MATCH (:Document {id: $id}) ((:Document)-[:SUPERSEDES]-(:Document)){0,20} (d:Document)
WITH DISTINCT d
RETURN d.id AS id, d.name AS name, d.key AS key, d.date AS date,
  COUNT { MATCH (newer:Document)-[:SUPERSEDES*1..20]->(d) RETURN DISTINCT newer } AS later,
  COLLECT { MATCH (d)-[:SUPERSEDES]->(older:Document) RETURN older.id ORDER BY older.key } AS replaces,
  COLLECT { MATCH (d)-[r:SUPERSEDES]->(:Document) RETURN coalesce(r.method, 'stated') AS method ORDER BY method }[0] AS method
ORDER BY later, key
