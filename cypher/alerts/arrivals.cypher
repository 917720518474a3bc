// Documents stay pending until the ingest that brought them has ended.
OPTIONAL MATCH (e:Event {workspace: $workspace})
WHERE e.kind IN ['document_added', 'document_changed', 'contradiction']
WITH min(e.created) AS first, max(e.created) AS last
RETURN first, last, first IS NOT NULL AND EXISTS { (:Document {workspace: $workspace, pending: true}) } AS is_ingesting
