MATCH (m:Member {workspace: $workspace})-[:HOLDS]->(key)
WHERE ($member IS NULL OR m.id = $member) AND ($id IS NULL OR key.id = $id)
RETURN key {.id, .name, .hint, .created, .revoked, member: m.name, member_id: m.id} AS key
ORDER BY key.created, key.id
