UNWIND $decisions AS row
MERGE (decision:Decision {id: row.id})
SET decision += {workspace: $workspace, kind: 'tag', name: 'tag ' + row.tag, document_key: row.key, value: row.tag}
