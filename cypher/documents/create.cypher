UNWIND $rows AS row
CREATE (d:Document) SET d = row, d.workspace = $workspace, d.pending = true
