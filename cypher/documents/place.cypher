CALL () {
  MATCH (d:Document {id: $document}) WHERE d.workspace = $workspace RETURN d
  UNION
  MATCH (d:Document {workspace: $workspace, name: $document}) RETURN d
}
MATCH (d)-[:CONTAINS]->(p:Passage)
RETURN p.id AS id, p.text AS text
ORDER BY coalesce(p.text CONTAINS $quote, false) DESC, coalesce(p.page >= $page, false) DESC, d.key, p.position
LIMIT 1
