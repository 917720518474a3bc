MATCH (d:Document) WHERE d.id IN $ids
MATCH (decision:Decision {document_key: d.key}) USING INDEX decision:Decision(document_key)
WHERE decision.workspace = $workspace
RETURN decision.id AS id
UNION
MATCH (d:Document) WHERE d.id IN $ids
MATCH (decision:Decision {workspace: $workspace, other_key: d.key}) WHERE decision.kind IN ['supersede', 'separate']
RETURN decision.id AS id
