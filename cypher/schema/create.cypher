MERGE (schema:EvigraphSchema {name: 'evigraph schema'})
ON CREATE SET schema.version = 0, schema.filtered_vectors = $filtered_vectors
