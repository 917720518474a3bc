// The conflicts, and the links whose id starts with $id.
MATCH (later:Finding {workspace: $workspace})-[link:AGREES|CONTRADICTS|EXTENDS|QUALIFIES|DISMISSED]->(earlier)
WHERE link.id STARTS WITH $id OR coalesce(link.type, type(link)) = 'CONTRADICTS'
RETURN link.id AS id, coalesce(link.type, type(link)) AS type, later.id AS later, earlier.id AS earlier, link.fact AS fact
