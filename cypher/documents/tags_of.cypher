MATCH (decision:Decision {workspace: $workspace, kind: 'tag', document_key: $key}) RETURN decision.value AS tag
