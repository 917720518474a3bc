// The stored counts of these documents, or of all, and what identifies the text that each has now.
CALL () {
  MATCH (d:Document {workspace: $workspace}) WHERE $ids IS NULL RETURN d
  UNION ALL
  UNWIND $ids AS id MATCH (d:Document {id: id}) WHERE d.workspace = $workspace RETURN d
}
OPTIONAL MATCH (h:Health {document: d.id})
RETURN d.id AS id, h.measured AS measured, h.measures AS measures,
  [d.sha256, d.extractor, d.extractor_version, COUNT { (d)-[:NAMES]->() }] AS version
ORDER BY id
