MATCH (w:Workspace {workspace: $workspace}) REMOVE w.rebuild_due
