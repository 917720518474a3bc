MATCH (decision:Decision {id: $id}) DELETE decision RETURN true AS deleted
