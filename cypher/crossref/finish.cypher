MATCH (d:Document {workspace: $workspace, pending: true})
WHERE NOT EXISTS { (:Bucket {workspace: $workspace}) }
SET d.pending = false
