CALL () {
  MATCH (n:Channel {id: $id}) RETURN n
  UNION ALL MATCH (n:Delivery {workspace: $workspace, channel: $id}) RETURN n
  UNION ALL MATCH (n:Alert {workspace: $workspace, member: $id}) RETURN n
}
DELETE n
