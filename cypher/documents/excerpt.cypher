MATCH (d:Document)-[:CONTAINS]->(own:Passage {id: $id}) WHERE d.workspace = $workspace
CALL (d, own) {
  MATCH (d)-[:CONTAINS]->(p:Passage)
  // Only the passages of a printed page have boxes. A sheet's or a slide's page may be of any length.
  WHERE CASE WHEN own.boxes IS NULL OR own.page IS NULL THEN p.position / $size = own.position / $size ELSE p.page = own.page END
  WITH p ORDER BY p.position
  RETURN collect(p {.id, .text, .page, .section, .boxes, .box_spans, .model_read}) AS passages,
    min(p.position) AS first, max(p.position) AS last
}
CALL (d, first, last) {
  MATCH (d)-[:CONTAINS]->(p:Passage)
  RETURN max(p.page) AS last_page,
    max(CASE p.position WHEN first - 1 THEN p.id END) AS earlier, max(CASE p.position WHEN last + 1 THEN p.id END) AS later
}
RETURN d.id AS document_id, d.name AS document, d.title AS title, d.date AS date, d.sha256 AS sha256,
  COLLECT { MATCH (newer:Document)-[:SUPERSEDES]->(d) RETURN newer {.id, .name} ORDER BY newer.name } AS superseded_by,
  passages, last_page, earlier, later
