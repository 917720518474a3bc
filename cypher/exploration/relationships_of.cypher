// An entity's own relationships, then those that lead to it. Each sort has its first few before any has more,
// so that a manager's hundred staff hide nothing else.
MATCH (e:Entity {id: $id})-[r:AUTHORED|SIGNED|REFERENCES|SUPERSEDES|WORKS_AT|REPORTS_TO|BUDGET|DEADLINE|PART_OF|LOCATED_IN|RELATED_TO|SENT_TO|CORRESPONDS_WITH|ATTENDED|HOLDS_ROLE]-(other)
WHERE e.workspace = $workspace
WITH r, startNode(r) = e AS is_own
ORDER BY r.confidence DESC, size(r.citations) DESC, other.salience DESC, other.name, r.statements[0]
WITH is_own, type(r) AS type, collect(r) AS alike
UNWIND range(0, size(alike) - 1) AS turn
WITH alike[turn] AS r ORDER BY turn >= $few, is_own DESC, type IN ['REPORTS_TO', 'WORKS_AT'] DESC, size(alike), type, turn
WITH collect(r) AS found
RETURN size(found) AS total, COLLECT {
  UNWIND found[$offset..$end] AS r
  WITH r, startNode(r) AS start, endNode(r) AS end
  RETURN {start: start {.id, .name, .type}, relationship: r, end: end {.id, .name, .type}}
} AS items
