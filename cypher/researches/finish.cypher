MATCH (r:Research {id: $id})
SET r += {state: $state, error: $error, digest: $digest, phase: null, finished: datetime()}
RETURN r.id AS id
