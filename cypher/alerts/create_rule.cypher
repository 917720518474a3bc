MERGE (w:Workspace {id: $workspace_id})
ON CREATE SET w.workspace = $workspace, w.name = $workspace
CREATE (n:AlertRule) SET n = $properties, n.workspace = $workspace, n.created = datetime()
