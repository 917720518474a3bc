// Each with the number of others that it has a stated relationship with.
CALL () {
  MATCH (n:Entity) WHERE n.id IN $ids RETURN n
  UNION MATCH (n:Document) WHERE n.id IN $ids RETURN n
}
WITH n WHERE n.workspace = $workspace
RETURN n.id AS id, n.name AS name, coalesce(n.type, 'DOCUMENT') AS type,
  CASE WHEN n:Entity THEN 'entity' ELSE 'document' END AS kind,
  COUNT {
    MATCH (n)-[:AUTHORED|SIGNED|REFERENCES|SUPERSEDES|WORKS_AT|REPORTS_TO|BUDGET|DEADLINE|PART_OF|LOCATED_IN|RELATED_TO|SENT_TO|CORRESPONDS_WITH|ATTENDED|HOLDS_ROLE]-(other)
    RETURN DISTINCT other
  } AS neighbours
ORDER BY neighbours DESC, id
