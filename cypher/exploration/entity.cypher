MATCH (e:Entity {id: $id}) WHERE e.workspace = $workspace
RETURN e {.id, .name, .type, .aliases, .confidence, .first_seen, .last_seen, .mentions, .salience, documents: COUNT { (e)<-[:MENTIONS]-(:Document) }} AS entity
