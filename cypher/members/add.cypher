WITH 1 AS once WHERE NOT EXISTS { (:Member {id: $id}) }
CREATE (m:Member {id: $id, workspace: $workspace, name: $name, role: $role, created: datetime()})
RETURN m {.id, .workspace, .name, .role, .created} AS member
