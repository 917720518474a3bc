MATCH (e:Entity {id: $id}) WHERE e.workspace = $workspace
RETURN e {.id, .name, .type} AS entity
