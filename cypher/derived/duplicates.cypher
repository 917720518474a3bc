// Each copy points at the one whose key sorts first.
UNWIND $checksums AS sha256
MATCH (d:Document {sha256: sha256}) USING INDEX d:Document(sha256)
WHERE d.workspace = $workspace AND NOT d.id IN $leaving
WITH sha256, d ORDER BY d.key
WITH sha256, collect(d) AS copies
UNWIND copies AS copy
CALL (copy) { MATCH (copy)-[old:DUPLICATES]->() DELETE old }
WITH copy, copies[0] AS first WHERE copy <> first
CREATE (copy)-[:DUPLICATES]->(first)
