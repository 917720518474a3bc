UNWIND $rows AS row
MERGE (f:Failure {id: row.id})
SET f = row, f.workspace = $workspace
