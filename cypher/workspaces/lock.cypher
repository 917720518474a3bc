MERGE (w:Workspace {id: $id})
ON CREATE SET w.workspace = $workspace, w.name = $workspace
// Writing takes the node's lock, and removing again leaves no trace of how often that happened.
SET w.locked = true
REMOVE w.locked
RETURN coalesce(w.rebuilding, false) AS rebuilding, coalesce(w.restoring, false) AS restoring
