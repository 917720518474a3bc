MATCH (d:Document {workspace: $workspace}) WHERE d.embedding_model <> $model
RETURN d.id AS id ORDER BY id
