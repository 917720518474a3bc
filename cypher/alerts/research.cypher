MATCH (r:Research {id: $id}) WHERE r.workspace = $workspace
RETURN r.name AS name, r.instruction AS instruction, r.state AS state
