CALL () {
  MATCH (f:Finding {workspace: $workspace, is_derived: true})-[:CITES]->(c)
  WHERE NOT EXISTS { (f)-[:CONTRADICTS|DISMISSED]-() }
  DETACH DELETE f
  WITH DISTINCT c WHERE NOT EXISTS { (c)<-[:CITES|STIPULATES]-() }
  DETACH DELETE c
}
MATCH (d:Document {workspace: $workspace, pending: true})
WHERE NOT EXISTS { (:Bucket {workspace: $workspace}) } AND d.compared_by IS NOT NULL
SET d.pending = false
