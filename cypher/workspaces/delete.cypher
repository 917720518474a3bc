CALL () {
  MATCH (n:Decision {workspace: $workspace}) RETURN n
  UNION ALL MATCH (n:Failure {workspace: $workspace}) RETURN n
  UNION ALL MATCH (n:Health {workspace: $workspace}) RETURN n
  UNION ALL MATCH (n:Matrix {workspace: $workspace}) RETURN n
  UNION ALL MATCH (n:Workspace {workspace: $workspace}) RETURN n
}
DELETE n
