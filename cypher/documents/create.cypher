// An unfinished document keeps its node, and so its links to other versions.
UNWIND $rows AS row
MERGE (d:Document {id: row.id}) SET d = row, d.workspace = $workspace, d.pending = true
