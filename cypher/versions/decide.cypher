MERGE (decision:Decision {id: $id})
SET decision += {workspace: $workspace, kind: $kind, name: $kind, document_key: $old, other_key: $new}
