// The entities at either end of a relationship of these types, and the documents and their dates.
CALL () {
  MATCH (n:Document {workspace: $workspace})
  WHERE any(type IN $types WHERE type IN ['CONTRADICTS', 'AGREES', 'TERM'])
    OR EXISTS { MATCH (n)-[r]-() WHERE type(r) IN $types }
  UNWIND [n.id] + [label IN $labels | 'value:' + toString(n[label])] AS id
  RETURN id
  UNION
  MATCH (n:Entity {workspace: $workspace}) WHERE EXISTS { MATCH (n)-[r]-() WHERE type(r) IN $types }
  RETURN n.id AS id
}
WITH id WHERE id IS NOT NULL
RETURN id LIMIT $limit
