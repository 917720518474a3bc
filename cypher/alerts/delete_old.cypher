CALL () {
  MATCH (n:Delivery {workspace: $workspace}) RETURN n
  UNION ALL MATCH (n:Alert {workspace: $workspace}) RETURN n
}
WITH n WHERE n.created < $before
DELETE n
