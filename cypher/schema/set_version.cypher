MATCH (schema:EvigraphSchema) SET schema.version = $version
