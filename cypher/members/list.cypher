MATCH (m:Member {workspace: $workspace})
RETURN m {.id, .workspace, .name, .role, .created} AS member
ORDER BY toLower(m.name)
