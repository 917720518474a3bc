// Of any workspace.
MATCH (m:Member) WHERE m.name = $name OR toLower(m.name) = $lowered
RETURN m {.id, .workspace, .name, .role, .created} AS member
ORDER BY m.workspace
