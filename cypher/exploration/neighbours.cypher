// The surest stated relationships of these entities or documents, and how many the other end has.
CALL () {
  MATCH (n:Entity) WHERE n.id IN $ids RETURN n
  UNION MATCH (n:Document) WHERE n.id IN $ids RETURN n
}
MATCH (n)-[r:AUTHORED|SIGNED|REFERENCES|SUPERSEDES|WORKS_AT|REPORTS_TO|BUDGET|DEADLINE|PART_OF|LOCATED_IN|RELATED_TO|SENT_TO|CORRESPONDS_WITH|ATTENDED|HOLDS_ROLE]-(other)
WHERE n.workspace = $workspace AND ($types IS NULL OR type(r) IN $types)
// A relationship between two of them is found from both ends.
WITH r, head(collect(other)) AS other, startNode(r) AS start, endNode(r) AS end
ORDER BY r.confidence DESC, size(r.citations) DESC, start.name, type(r), end.name, r.statements[0]
LIMIT $most
RETURN start.id + end.id + r.statements[0] AS identity, r AS relationship,
  start {.id, .name, .type} AS start, end {.id, .name, .type} AS end, other {.id, .name, .type} AS other,
  COUNT {
    (other)-[:AUTHORED|SIGNED|REFERENCES|SUPERSEDES|WORKS_AT|REPORTS_TO|BUDGET|DEADLINE|PART_OF|LOCATED_IN|RELATED_TO|SENT_TO|CORRESPONDS_WITH|ATTENDED|HOLDS_ROLE]-()
  } AS degree
