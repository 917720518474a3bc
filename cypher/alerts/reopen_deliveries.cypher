// Not one that is being sent just now.
MATCH (d:Delivery {workspace: $workspace, channel: $channel})
WHERE d.state <> 'sent' AND NOT EXISTS { (:Alert {id: d.alert, kind: 'test'}) }
SET d.locked = true
REMOVE d.locked
WITH d WHERE d.state <> 'sent' AND d.is_taken IS NULL
SET d.state = 'pending', d.due = $now
RETURN d.id AS id ORDER BY d.created, d.id
