MATCH (a:Alert {workspace: $workspace}) WHERE a.member = $member AND a.kind <> 'test' AND a.read IS NULL
SET a.read = datetime()
RETURN count(a) AS marked
