CALL () {
  MATCH (n:Entity) WHERE n.id IN $ids RETURN n
  UNION MATCH (n:Document) WHERE n.id IN $ids RETURN n
}
WITH n WHERE $label IN labels(n)
RETURN n.id AS id
