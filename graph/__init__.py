"""Neo4j: the server, the schema, and the three layers of the graph."""
