MATCH (:Workspace {id: $workspace_id})
CREATE (r:Research) SET r = $properties
SET r += {workspace: $workspace, kind: 'documents', state: 'pending', attempts: 0, created: datetime()}
