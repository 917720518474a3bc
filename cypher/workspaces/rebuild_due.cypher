MATCH (w:Workspace {workspace: $workspace}) WHERE w.rebuild_due RETURN w.id AS id
