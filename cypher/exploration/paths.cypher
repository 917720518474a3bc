// The shortest ways from one entity to another, through no amount or date, and no node with over $hub relationships.
MATCH (a:Entity {id: $start}), (b:Entity {id: $end}) WHERE a.workspace = $workspace
MATCH path = ALL SHORTEST (a) (
  ()-[:AUTHORED|SIGNED|REFERENCES|SUPERSEDES|WORKS_AT|REPORTS_TO|BUDGET|DEADLINE|PART_OF|LOCATED_IN|RELATED_TO|SENT_TO|CORRESPONDS_WITH|ATTENDED|HOLDS_ROLE]-(next)
  WHERE next.id = $end OR (NOT next:Money AND NOT next:Date AND ($hub IS NULL OR COUNT {
    (next)-[:AUTHORED|SIGNED|REFERENCES|SUPERSEDES|WORKS_AT|REPORTS_TO|BUDGET|DEADLINE|PART_OF|LOCATED_IN|RELATED_TO|SENT_TO|CORRESPONDS_WITH|ATTENDED|HOLDS_ROLE]-()
  } <= $hub))
){1,6} (b)
// Equally short paths multiply with each step.
WITH path LIMIT 1000
WITH path WHERE length(path) <= $depth
WITH path, reduce(product = 1.0, r IN relationships(path) | product * r.confidence) AS confidence
ORDER BY confidence DESC, [n IN nodes(path) | n.name], [r IN relationships(path) | r.statements[0]]
LIMIT $limit
RETURN [n IN nodes(path) | n {.id, .name, .type}] AS nodes,
  [r IN relationships(path) | {start: startNode(r), relationship: r, end: endNode(r)}] AS steps
