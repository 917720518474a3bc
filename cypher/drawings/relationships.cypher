// The stated relationships from or to the new nodes, whose other end is in the drawing too.
CALL () {
  MATCH (n:Entity) WHERE n.id IN $new RETURN n
  UNION MATCH (n:Document) WHERE n.id IN $new RETURN n
}
MATCH (n)-[r:AUTHORED|SIGNED|REFERENCES|SUPERSEDES|WORKS_AT|REPORTS_TO|BUDGET|DEADLINE|PART_OF|LOCATED_IN|RELATED_TO|SENT_TO|CORRESPONDS_WITH|ATTENDED|HOLDS_ROLE]-(other)
WHERE n.workspace = $workspace AND other.id IN $all
WITH DISTINCT r
RETURN startNode(r).id AS start, endNode(r).id AS end, coalesce(r.label, type(r)) AS label
ORDER BY r.confidence DESC, size(r.citations) DESC, label, start, end
