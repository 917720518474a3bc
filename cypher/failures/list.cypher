// A job's failures are among its outcomes. They have no file that could be read again.
CALL () {
  MATCH (f:Failure {workspace: $workspace})
  RETURN f.id AS id, f.key AS key, f.name AS name, f.error AS error, f.file AS file
  UNION ALL
  MATCH (o:JobOutcome {workspace: $workspace, unresolved: true})
  RETURN o.document AS id, coalesce(o.key, 'upload:' + o.file) AS key, o.name AS name, o.error AS error, null AS file
}
WITH * ORDER BY error
WITH id, min(key) AS key, min(name) AS name, head(collect(error)) AS error, min(file) AS file
RETURN id, key, name, error, file
ORDER BY key
