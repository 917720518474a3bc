// The conflicts, and the links whose id starts with $id. With what `link_id` needs: a link that an earlier release stored has no id.
MATCH (later:Finding {workspace: $workspace})-[link:AGREES|CONTRADICTS|EXTENDS|QUALIFIES|DISMISSED]->(earlier)
WHERE link.id IS NULL OR link.id STARTS WITH $id OR coalesce(link.type, type(link)) = 'CONTRADICTS'
MATCH (later)-[:CITES]->(a), (earlier)-[:CITES]->(b)
RETURN coalesce(link.type, type(link)) AS type, later.id AS later, earlier.id AS earlier, link.fact AS fact,
  [later {.subject, .written, quote: a.quote}, earlier {.subject, .written, quote: b.quote}] AS ends
