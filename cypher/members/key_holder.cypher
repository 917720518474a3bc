// Of any workspace: the key is what picks one.
MATCH (m:Member)-[:HOLDS]->(key:ApiKey {sha256: $sha256}) WHERE key.revoked IS NULL
RETURN m {.id, .workspace, .name, .role, .created} AS member, key.id AS key
