// The hubs, and then their neighbours, for which they take turns. Amounts and dates are left out.
CALL () {
  MATCH (n:Entity {workspace: $workspace}) WHERE NOT n.type IN ['MONEY', 'DATE', 'DOCUMENT', 'LOCATION'] RETURN n
  UNION ALL MATCH (n:Document {workspace: $workspace}) RETURN n
}
WITH n, COUNT {
  (n)-[:AUTHORED|SIGNED|REFERENCES|SUPERSEDES|WORKS_AT|REPORTS_TO|BUDGET|DEADLINE|PART_OF|LOCATED_IN|RELATED_TO]-()
} AS degree
WHERE degree > 0
WITH n, degree ORDER BY degree DESC, n.name, n.id LIMIT $hubs
WITH n, degree, [n.id] + COLLECT {
  MATCH (n)-[r:AUTHORED|SIGNED|REFERENCES|SUPERSEDES|WORKS_AT|REPORTS_TO|BUDGET|DEADLINE|PART_OF|LOCATED_IN|RELATED_TO]-(other:!Money&!Date)
  RETURN other.id ORDER BY size(r.citations) DESC, other.name, other.id LIMIT $most
} AS ids
UNWIND range(0, size(ids) - 1) AS turn
WITH ids[turn] AS id, min(turn) AS turn, max(degree) AS degree
RETURN id ORDER BY turn, degree DESC, id LIMIT $most
