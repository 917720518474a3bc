"""What makes Neo4j Browser pleasant to use on this graph."""
