MATCH (d:Delivery) WHERE d.due <= $now AND d.workspace = $workspace
WITH d ORDER BY d.created, d.id
RETURN d.channel AS channel, collect(d.id) AS ids
