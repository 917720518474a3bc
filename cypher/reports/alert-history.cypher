// Alert history
// For each member and shared channel, how many alerts and digests were made, sent, read and clicked, and how many have not arrived.
// @param days integer = 30 | How far to look back
// @param limit integer = 1000 | The most rows to give
MATCH (a:Alert {workspace: $workspace})
WHERE a.kind <> 'test' AND a.created >= datetime() - duration({days: $days})
OPTIONAL MATCH (member:Member {id: a.member})
OPTIONAL MATCH (channel:Channel {id: a.member})
WITH a, coalesce(member.name, channel.name, a.member) AS recipient,
  COLLECT { MATCH (d:Delivery {alert: a.id}) RETURN d.state } AS states
RETURN recipient, a.kind AS kind, count(a) AS made, count(a.sent) AS sent, count(a.read) AS read, count(a.clicked) AS clicked,
  sum(size([state IN states WHERE state = 'pending'])) AS waiting, sum(size([state IN states WHERE state = 'failed'])) AS failed
ORDER BY recipient, kind
LIMIT $limit
