// The most salient entities, and then their neighbours, for which they take turns. Amounts and dates are left out.
MATCH (n:Entity {workspace: $workspace}) WHERE NOT n.type IN ['MONEY', 'DATE', 'DOCUMENT', 'LOCATION']
WITH n ORDER BY n.salience DESC, n.name, n.id
WITH n, [n.id] + COLLECT {
  MATCH (n)-[r:AUTHORED|SIGNED|REFERENCES|SUPERSEDES|WORKS_AT|REPORTS_TO|BUDGET|DEADLINE|PART_OF|LOCATED_IN|RELATED_TO]-(other:!Money&!Date)
  RETURN other.id ORDER BY size(r.citations) DESC, coalesce(other.salience, 0) DESC, other.name, other.id LIMIT $most
} AS ids
WHERE size(ids) > 1
WITH n, ids LIMIT $hubs
UNWIND range(0, size(ids) - 1) AS turn
WITH ids[turn] AS id, min(turn) AS turn, max(n.salience) AS salience
RETURN id ORDER BY turn, salience DESC, id LIMIT $most
