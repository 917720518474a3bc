MATCH (:Workspace {id: $workspace_id})
CREATE (r:Research) SET r = $properties
SET r += {workspace: $workspace, attempts: 0, created: datetime()}
