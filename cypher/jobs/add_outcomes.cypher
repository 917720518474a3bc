// A failure stays unresolved, and is listed among the documents, until its file is uploaded again.
MATCH (job:Job {id: $id, workspace: $workspace})
CALL (job) {
  MATCH (earlier:JobOutcome {workspace: $workspace, unresolved: true})
  WHERE earlier.file IN [row IN $outcomes | row.file] AND NOT EXISTS { (job)-[:RESULTED_IN]->(earlier) }
  REMOVE earlier.unresolved
}
UNWIND $outcomes AS row
// A resumed job finds unchanged what it has added itself, so the first outcome stands.
MERGE (outcome:JobOutcome {id: row.id})
ON CREATE SET outcome += row {
  .file, .key, .status, .error, .warnings, workspace: $workspace, name: row.document, document: row.document_id,
  unresolved: CASE row.status WHEN 'failed' THEN true END
}
MERGE (job)-[:RESULTED_IN]->(outcome)
