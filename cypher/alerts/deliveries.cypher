MATCH (d:Delivery {workspace: $workspace})
WHERE coalesce(d.id = $id, coalesce(d.member, '') = coalesce($member, '')) AND ($state IS NULL OR d.state = $state)
MATCH (a:Alert {id: d.alert})
MATCH (c:Channel {id: d.channel})
WITH d, a, c ORDER BY d.created DESC, c.name, d.id
WITH collect(d {
  .id, .state, .attempts, .error, .created, .due, .sent, alert_id: a.id, kind: a.kind,
  heading: a.name, channel: c.name, channel_id: c.id
}) AS found
RETURN size(found) AS total, found[$offset..$end] AS items
