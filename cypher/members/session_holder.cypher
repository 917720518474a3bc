MATCH (m:Member {id: $member})
WHERE NOT $id IN coalesce(m.ended_sessions, [])
  AND ($key IS NULL OR EXISTS { (m)-[:HOLDS]->(key:ApiKey {id: $key}) WHERE key.revoked IS NULL })
RETURN m {.id, .workspace, .name, .role, .created} AS member
