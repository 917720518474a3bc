MATCH (schema:EvigraphSchema)
RETURN schema.version AS version, schema.filtered_vectors AS filtered_vectors
