CALL () {
  UNWIND CASE WHEN $ids IS NULL THEN [$workspace] END AS whole MATCH (d:Document {workspace: whole}) RETURN d
  UNION ALL
  UNWIND $ids AS id MATCH (d:Document {id: id}) WHERE d.workspace = $workspace RETURN d
}
RETURN d.id AS id, d.key AS key, d.name AS name, d.title AS title, d.date AS date, d.kind AS kind,
  d.tags AS tags, d.extractor AS extractor, d.warnings AS warnings,
  COUNT { (d)-[:CONTAINS]->(:Passage) } AS passages,
  COUNT { (d)-[:STATES]->() } AS findings,
  COUNT { (d)-[:MENTIONS]->() } AS entities
ORDER BY key
