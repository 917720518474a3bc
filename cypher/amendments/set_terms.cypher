MATCH (d:Document {id: $id}) SET d += $terms, d.as_signed = $as_signed
