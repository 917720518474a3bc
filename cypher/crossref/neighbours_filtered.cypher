CYPHER 25
// For a document's passages that give a figure or a rule, those of current documents that are nearest in meaning.
MATCH (d:Document {id: $id})-[:CONTAINS]->(own:Passage)
WHERE NOT EXISTS { (:Document)-[:SUPERSEDES]->(d) }
  AND ($every_passage OR EXISTS { (own)<-[:IN]-()<-[:CITES]-(f:Finding) WHERE f.line IS NULL AND (f.value IS NOT NULL OR f.modality IS NOT NULL) })
MATCH (p:Passage)
SEARCH p IN (VECTOR INDEX passage_meaning FOR own.embedding WHERE p.workspace = $workspace LIMIT $limit) SCORE AS score
WITH own, p WHERE p.document <> own.document AND 2 * score - 1 >= $least
  AND NOT EXISTS { (:Document)-[:SUPERSEDES]->()-[:CONTAINS]->(p) }
RETURN own.id AS own, p.id AS passage, p.document AS document ORDER BY own, passage
