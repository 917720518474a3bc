CALL () {
  MATCH (n:Document {workspace: $workspace}) WHERE $label = 'Document' AND ($documents IS NULL OR n.id IN $documents)
  RETURN n
  UNION
  MATCH (n:Entity {workspace: $workspace}) WHERE $label IN labels(n)
    AND ($documents IS NULL OR EXISTS { MATCH (d:Document)-[:MENTIONS]->(n) WHERE d.id IN $documents })
  RETURN n
}
RETURN n.id AS id LIMIT $limit
