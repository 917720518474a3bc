MATCH (:Job {id: $id, workspace: $workspace})-[:RESULTED_IN]->(o) WHERE $status IS NULL OR o.status = $status
WITH o ORDER BY o.file, o.name, o.error
WITH collect(o) AS found
RETURN size(found) AS total,
  [o IN found[$offset..$end] | o {.file, .status, .error, .warnings, document: o.name, document_id: o.document}] AS items
