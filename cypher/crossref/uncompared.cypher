CALL () {
  MATCH (d:Document {workspace: $workspace, pending: true}) WHERE d.compared_by IS NULL AND d.extractor <> 'unfinished' RETURN d
  UNION UNWIND CASE WHEN $with_model THEN [$workspace] END AS whole
  MATCH (d:Document {workspace: whole}) WHERE d.compared_by = 'code' RETURN d
}
RETURN d.id AS id ORDER BY d.key
