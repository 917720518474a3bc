// All that the alerts keep: of one member, or of the whole workspace.
CALL () {
  MATCH (n:AlertRule {workspace: $workspace}) RETURN n
  UNION ALL MATCH (n:Channel {workspace: $workspace}) RETURN n
  UNION ALL MATCH (n:DigestSchedule {workspace: $workspace}) RETURN n
  UNION ALL MATCH (n:Event {workspace: $workspace}) RETURN n
  UNION ALL MATCH (n:AlertRound {workspace: $workspace}) RETURN n
  UNION ALL MATCH (n:Delivery {workspace: $workspace}) RETURN n
  UNION ALL MATCH (n:Alert {workspace: $workspace}) RETURN n
}
WITH n WHERE $member IS NULL OR n.member = $member
WITH n LIMIT 5000
DETACH DELETE n
RETURN count(*) AS deleted
