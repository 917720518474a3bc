MATCH (m:Matrix {id: $id}) DETACH DELETE m
