// As neighbours_filtered, for a server whose index cannot tell workspaces apart: more are fetched, and most left out.
MATCH (d:Document {id: $id})-[:CONTAINS]->(own:Passage)
WHERE NOT EXISTS { (:Document)-[:SUPERSEDES]->(d) }
  AND ($every_passage OR EXISTS { (own)<-[:IN]-()<-[:CITES]-(f:Finding) WHERE f.line IS NULL AND (f.value IS NOT NULL OR f.modality IS NOT NULL) })
CALL (own) {
  CALL db.index.vector.queryNodes('passage_meaning', 20 * $limit, own.embedding) YIELD node AS p, score
  WHERE p.workspace = $workspace
  RETURN p, score LIMIT $limit
}
WITH own, p WHERE p.document <> own.document AND 2 * score - 1 >= $least
  AND NOT EXISTS { (:Document)-[:SUPERSEDES]->()-[:CONTAINS]->(p) }
RETURN own.id AS own, p.id AS passage, p.document AS document ORDER BY own, passage
