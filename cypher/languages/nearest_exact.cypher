CALL () {
  UNWIND CASE WHEN $documents IS NULL THEN [$workspace] END AS whole MATCH (d:Document {workspace: whole}) RETURN d
  UNION ALL UNWIND $documents AS id MATCH (d:Document {id: id}) RETURN d
}
MATCH (d)-[:CONTAINS]->(p:Passage) WHERE p.multilingual_embedding IS NOT NULL
RETURN p.id AS id, 2 * vector.similarity.cosine(p.multilingual_embedding, $vector) - 1 AS cosine
ORDER BY cosine DESC, id LIMIT $limit
