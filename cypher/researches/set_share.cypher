MATCH (r:Research {id: $id}) SET r.share = $share
