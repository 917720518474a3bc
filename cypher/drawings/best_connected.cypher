CALL () {
  MATCH (n:Entity {workspace: $workspace}) WHERE NOT n.type IN ['MONEY', 'DATE', 'DOCUMENT'] RETURN n
  UNION ALL MATCH (n:Document {workspace: $workspace}) RETURN n
}
WITH n, COUNT {
  (n)-[:AUTHORED|SIGNED|REFERENCES|SUPERSEDES|WORKS_AT|REPORTS_TO|BUDGET|DEADLINE|PART_OF|LOCATED_IN|RELATED_TO]-()
} AS degree
WHERE degree > 0
RETURN n.id AS id ORDER BY degree DESC, n.name, id LIMIT $most
