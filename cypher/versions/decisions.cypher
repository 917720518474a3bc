MATCH (decision:Decision {workspace: $workspace}) WHERE decision.kind IN ['supersede', 'separate']
RETURN decision.kind AS kind, decision.document_key AS old, decision.other_key AS new ORDER BY old, new
