// The most salient entities, and then their neighbours, for which they take turns. Amounts and dates are left out.
// Where few entities have relationships, documents fill the picture.
CALL () {
  MATCH (n:Entity {workspace: $workspace}) WHERE NOT n.type IN ['MONEY', 'DATE', 'DOCUMENT', 'LOCATION'] RETURN n, n.salience AS salience
  UNION ALL MATCH (n:Document {workspace: $workspace}) RETURN n, -1.0 / (1 + COUNT { (n)--(:Document) }) AS salience
}
WITH n, salience ORDER BY salience DESC, n.name, n.id
WITH n, salience, [n.id] + COLLECT {
  MATCH (n)-[r:AUTHORED|SIGNED|REFERENCES|SUPERSEDES|WORKS_AT|REPORTS_TO|BUDGET|DEADLINE|PART_OF|LOCATED_IN|RELATED_TO|SENT_TO|CORRESPONDS_WITH|ATTENDED|HOLDS_ROLE]-(other:!Money&!Date)
  RETURN other.id ORDER BY size(r.citations) DESC, coalesce(other.salience, 0) DESC, other.name, other.id LIMIT $most
} AS ids
WHERE size(ids) > 1
WITH salience, ids LIMIT $hubs
UNWIND range(0, size(ids) - 1) AS turn
WITH ids[turn] AS id, min(turn) AS turn, max(salience) AS salience
RETURN id ORDER BY turn, salience DESC, id LIMIT $most
