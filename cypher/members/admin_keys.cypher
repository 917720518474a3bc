// The write locks the admins, so that two of them cannot each shut the other out at once.
MATCH (m:Member {workspace: $workspace, role: 'admin'})
WITH m ORDER BY m.id
SET m.name = m.name
WITH m WHERE m.role = 'admin'
MATCH (m)-[:HOLDS]->(key) WHERE key.revoked IS NULL
RETURN key.id AS id
