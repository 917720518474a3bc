MATCH (r:Research {id: $id})
SET r += {state: $state, error: null, phase: null}
SET r += $properties, r.finished = CASE WHEN $state IN ['completed', 'failed'] THEN datetime() END
RETURN r.kind AS kind, r.member AS member
