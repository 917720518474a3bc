CALL () {
  UNWIND CASE WHEN $documents IS NULL THEN [$workspace] END AS whole MATCH (d:Document {workspace: whole}) RETURN d
  UNION ALL UNWIND $documents AS id MATCH (d:Document {id: id}) RETURN d
}
MATCH (d)-[:CONTAINS]->(p:Passage)
RETURN p.id AS id, 2 * vector.similarity.cosine(p.embedding, $vector) - 1 AS cosine
ORDER BY cosine DESC, id LIMIT $limit
