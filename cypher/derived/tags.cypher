OPTIONAL MATCH (decision:Decision {workspace: $workspace, kind: 'tag'})
WITH decision ORDER BY decision.value
WITH collect(decision) AS decisions
MATCH (d:Document) WHERE d.id IN $ids
SET d.tags = [decision IN decisions WHERE decision.document_key = d.key | decision.value]
