MATCH (r:Research {workspace: $workspace}) WHERE $id IS NULL OR r.id = $id
DETACH DELETE r
