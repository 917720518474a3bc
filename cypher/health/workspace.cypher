RETURN COUNT { (:Document {workspace: $workspace}) } AS documents,
  COLLECT {
    MATCH (d:Document {workspace: $workspace}) WHERE d.kind IN $kinds AND d.date IS NOT NULL
      AND any(word IN $title_words WHERE toLower(d.title) CONTAINS word)
    RETURN d {.id, .name, .title, .kind, .date}
  } AS dated
