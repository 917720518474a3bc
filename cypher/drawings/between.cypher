// All that joins two nodes, with the quotes. A link between findings rests on both of theirs,
// and one from a document to an entity on its findings about that.
CALL () {
  MATCH (a:Entity {id: $start}) RETURN a
  UNION MATCH (a:Document {id: $start}) RETURN a
  UNION MATCH (a:Finding {id: $start}) RETURN a
}
MATCH (a)-[r]-(b {id: $end}) WHERE a.workspace = $workspace
WITH r, startNode(r) AS start, endNode(r) AS end
RETURN start.name AS start, coalesce(r.label, type(r)) AS label, end.name AS end,
  coalesce(r.explanation, r.roles[0]) AS remark,
  coalesce(r.citations, COLLECT {
    UNWIND [end, start] AS side MATCH (side:Finding)-[:CITES]->(c) RETURN c.id AS id
    UNION MATCH (start)-[:STATES]->(f)-[:ABOUT]->(end), (f)-[:CITES]->(c) RETURN c.id AS id ORDER BY f.salience DESC, id
  }) AS citations
ORDER BY size(citations) > 0 DESC, r.confidence DESC, label
