MATCH (w:Workspace {workspace: $workspace}) SET w.reindexing = $model
