// Takes the turn of each workspace's writer. The transaction is never committed.
UNWIND $workspaces AS each
MERGE (w:Workspace {id: each.id})
ON CREATE SET w.workspace = each.name, w.name = each.name
SET w.locked = true
REMOVE w.locked
