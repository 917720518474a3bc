MATCH (w:Workspace {workspace: $workspace}) SET w.rebuilding = CASE WHEN $rebuilding THEN true END
