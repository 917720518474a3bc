MATCH (r:Research {id: $id}) SET r.share = $share, r.shared_by = $by
