MATCH (m:Member {id: $id, workspace: $workspace}) SET m.role = $role
