// The documents, and the files that failed. One that failed may have an earlier version in the graph.
CALL () {
  MATCH (d:Document {workspace: $workspace}) WHERE $id IS NULL OR d.id = $id
  RETURN d.id AS id, d.name AS name, d, null AS error
  UNION ALL
  MATCH (o:JobOutcome {workspace: $workspace, unresolved: true}) WHERE $id IS NULL OR o.document = $id
  RETURN o.document AS id, o.name AS name, null AS d, o.error AS error
  UNION ALL
  MATCH (f:Failure {workspace: $workspace}) WHERE $id IS NULL OR f.id = $id
  RETURN f.id AS id, f.name AS name, null AS d, f.error AS error
}
WITH * ORDER BY error
WITH id, min(name) AS name, head(collect(d)) AS d, head(collect(error)) AS error
WITH *, CASE
  WHEN error IS NOT NULL THEN 'failed' WHEN d.extractor = 'unfinished' THEN 'unfinished' WHEN d.pending THEN 'pending' ELSE 'ready'
END AS status
WHERE ($status IS NULL OR status = $status)
  AND ($name IS NULL OR toLower(name + '\n' + coalesce(d.title, '')) CONTAINS toLower($name))
  AND ($tag IS NULL OR $tag IN d.tags)
  AND ($kind IS NULL OR d.kind = $kind)
  AND ($since IS NULL OR d.date >= $since)
WITH * ORDER BY name, id
WITH collect({id: id, name: name, status: status, error: error}) AS found
RETURN size(found) AS total, found[$offset..$end] AS items
