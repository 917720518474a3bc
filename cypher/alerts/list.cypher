MATCH (a:Alert {workspace: $workspace})
WHERE a.member = $member AND a.kind <> 'test' AND NOT ($unread AND a.read IS NOT NULL)
WITH a ORDER BY a.created DESC, a.relevance DESC, a.id
WITH collect(a) AS found
RETURN size(found) AS total, found[$offset..$end] AS items
