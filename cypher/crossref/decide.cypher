// A decision on a link has that link's id.
UNWIND $ids AS id
MERGE (decision:Decision {id: id})
SET decision += {workspace: $workspace, kind: $kind, name: $kind + ' a link', value: id}
