// The documents at these keys and within these files, and those that may have moved there: by their bytes, or
// as they lay in these folders and would take a decision along.
CALL () {
  UNWIND $ids AS id MATCH (d:Document {id: id}) RETURN d
  UNION
  UNWIND $files AS file
  MATCH (d:Document {workspace: $workspace, parent: file}) USING INDEX SEEK d:Document(workspace, parent) RETURN d
  UNION
  UNWIND $checksums AS sha256 MATCH (d:Document {sha256: sha256}) USING INDEX SEEK d:Document(sha256) RETURN d
  UNION
  UNWIND $folders AS folder
  MATCH (decision:Decision) USING INDEX SEEK decision:Decision(document_key) WHERE decision.document_key STARTS WITH folder
  MATCH (d:Document {workspace: $workspace, key: decision.document_key}) USING INDEX SEEK d:Document(workspace, key) RETURN d
}
WITH d WHERE d.workspace = $workspace
RETURN d.id AS id, d.key AS key, d.name AS name, d.parent AS parent,
  d.sha256 AS sha256, d.extractor AS extractor, d.extractor_version AS extractor_version
ORDER BY key
