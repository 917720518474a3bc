MATCH (w:Workspace) RETURN w.name AS name
