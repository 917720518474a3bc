"""The Neo4j that evigraph runs itself, when it is not given one."""
