MATCH (r:Research {id: $id}) SET r.phase = $phase
