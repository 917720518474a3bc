MATCH (d:Document {id: $id}) WHERE EXISTS { (d)-[:SUPERSEDES*2..20]->(d) } RETURN d.id AS id
