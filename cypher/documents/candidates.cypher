// The documents that a reference may mean. STARTS WITH tells the planner that the text index will do.
CALL () {
  MATCH (d:Document) WHERE d.id IN $ids RETURN d
  UNION MATCH (d:Document) WHERE d.name STARTS WITH $reference AND d.name = $reference RETURN d
  UNION MATCH (d:Document) WHERE d.key ENDS WITH $ending RETURN d
  UNION UNWIND $parents AS ending MATCH (d:Document) WHERE d.parent ENDS WITH ending RETURN d
}
WITH d WHERE d.workspace = $workspace
RETURN d.id AS id, d.key AS key, d.name AS name, d.parent AS parent,
  d.sha256 AS sha256, d.extractor AS extractor, d.extractor_version AS extractor_version
ORDER BY key
