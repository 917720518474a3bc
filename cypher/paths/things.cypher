CALL () {
  MATCH (n:Entity) WHERE n.id IN $ids RETURN n
  UNION MATCH (n:Document) WHERE n.id IN $ids RETURN n
}
RETURN n.id AS id, coalesce(n.title, n.name) AS name, labels(n) AS labels, n.kind AS kind,
  CASE WHEN n:Entity THEN coalesce(n.amount, n.date) END AS value, n.currency AS currency
ORDER BY name, id
