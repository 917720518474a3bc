// A decision on a link has that link's id, and in `earlier` the kinds of those that it replaced.
UNWIND $ids AS id
MERGE (decision:Decision {id: id})
ON MATCH SET decision.earlier = coalesce(decision.earlier, []) + decision.kind
SET decision += {workspace: $workspace, kind: $kind, name: $kind + ' a link', value: id}
