// Of any workspace.
MATCH (m:Member {id: $member})
CALL (m) {
  WITH m WHERE NOT EXISTS { (m)-[:HOLDS]->(key:ApiKey {account: $properties.account}) WHERE key.revoked IS NULL }
  CREATE (m)-[:HOLDS]->(key:ApiKey) SET key = $properties, key.workspace = m.workspace, key.created = datetime()
}
MATCH (m)-[:HOLDS]->(key:ApiKey {account: $properties.account}) WHERE key.revoked IS NULL
RETURN key.id AS id
