MATCH (n) WHERE n.workspace IN $workspaces AND NOT n:Workspace
CALL (n) { DETACH DELETE n } IN TRANSACTIONS OF 2000 ROWS
