// The sorts of neighbour take turns, so that a hub's hundred places do not hide its one parent.
CALL () {
  MATCH (n:Entity {id: $id}) RETURN n
  UNION MATCH (n:Document {id: $id}) RETURN n
}
MATCH (n)-[r:AUTHORED|SIGNED|REFERENCES|SUPERSEDES|WORKS_AT|REPORTS_TO|BUDGET|DEADLINE|PART_OF|LOCATED_IN|RELATED_TO|SENT_TO|CORRESPONDS_WITH|ATTENDED|HOLDS_ROLE]-(other)
WHERE n.workspace = $workspace AND NOT coalesce(other.type, 'DOCUMENT') IN $hidden
WITH other, min(type(r)) AS relation, max(startNode(r) = n) AS is_own, sum(r.confidence * size(r.citations)) AS support
ORDER BY support DESC, other.salience DESC, other.name, other.id
WITH relation, is_own, other.type AS type, collect(other.id) AS ids
UNWIND range(0, size(ids) - 1) AS turn
RETURN ids[turn] AS id ORDER BY turn, is_own DESC, relation, type
