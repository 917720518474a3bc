RETURN COUNT { (:Document {workspace: $workspace}) } AS documents,
  COLLECT {
    MATCH (d:Document {workspace: $workspace}) WHERE d.kind IN $kinds AND d.date IS NOT NULL
    RETURN d {.id, .name, .title, .kind, .date}
  } AS dated
