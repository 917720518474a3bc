UNWIND $workspaces AS each
MERGE (w:Workspace {id: each.id})
SET w = {id: each.id, workspace: each.name, name: each.name, restoring: true}
