MATCH (decision:Decision {document_key: $key}) WHERE decision.workspace = $workspace AND decision.kind = 'split'
RETURN properties(decision) AS decision
