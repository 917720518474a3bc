MATCH (d:Document {workspace: $workspace}) RETURN d.embedding_model AS model LIMIT 1
