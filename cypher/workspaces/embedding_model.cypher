// Except during a reindex, all documents have the same.
MATCH (w:Workspace {workspace: $workspace})
RETURN w.reindexing AS reindexing, w.restoring AS restoring, w.languages AS languages,
  head(COLLECT { MATCH (d:Document {workspace: $workspace}) RETURN d.embedding_model LIMIT 1 }) AS model
