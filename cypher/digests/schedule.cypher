MERGE (w:Workspace {id: $workspace_id})
ON CREATE SET w.workspace = $workspace, w.name = $workspace
MERGE (s:DigestSchedule {id: $id})
SET s += $properties, s.workspace = $workspace, s.name = 'digest'
