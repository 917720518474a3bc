UNWIND $rows AS row
MATCH (:Document {id: row.document})
MERGE (h:Health {id: row.id})
SET h += row, h.workspace = $workspace, h.name = 'health'
