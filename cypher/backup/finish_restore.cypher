MATCH (w:Workspace) WHERE w.workspace IN $workspaces REMOVE w.restoring
