MATCH (key:ApiKey {id: $id, workspace: $workspace}) SET key.revoked = coalesce(key.revoked, datetime())
