CALL () {
  MATCH (n:Entity {workspace: $workspace}) RETURN n
  UNION ALL MATCH (n:Spelling {workspace: $workspace}) RETURN n
  UNION ALL MATCH (n:Topic {workspace: $workspace}) RETURN n
  UNION ALL MATCH (n:Bucket {workspace: $workspace}) RETURN n
}
WITH n LIMIT 5000
DETACH DELETE n
RETURN count(*) AS deleted
