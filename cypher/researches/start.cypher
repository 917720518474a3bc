MATCH (r:Research {id: $id}) SET r.state = 'processing', r.attempts = r.attempts + 1
RETURN r.attempts AS attempts
