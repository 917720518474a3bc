// What the topics are worked out from. A copy or a replaced version goes with the document that it `follows`.
MATCH (d:Document {workspace: $workspace}) WHERE $documents IS NULL OR d.id IN $documents
RETURN d.id AS id, [d.sha256, d.extractor, d.extractor_version, d.embedding_model] AS reading, head(COLLECT {
  MATCH (d)-[:DUPLICATES]->(other:Document) RETURN other.id ORDER BY other.key
  UNION MATCH (d)<-[:SUPERSEDES]-(other:Document) RETURN other.id ORDER BY other.key
}) AS follows
ORDER BY d.name, d.sha256, d.key
