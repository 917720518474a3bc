// Of any workspace. An address that has passed to another account no longer leads to its member.
MATCH (m:Member)
WITH m, COLLECT { MATCH (m)-[:HOLDS]->(key:ApiKey {issuer: $issuer}) WHERE key.revoked IS NULL RETURN key.account } AS accounts
WHERE $account IN accounts OR (accounts = [] AND (m.name = $name OR toLower(m.name) = $lowered))
RETURN m {.id, .workspace, .name, .role, .created} AS member
ORDER BY m.workspace
