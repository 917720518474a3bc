MATCH (n:Entity {workspace: $workspace})
WHERE n:Money AND $least <= n.amount <= $most AND ($currency IS NULL OR n.currency = $currency)
RETURN n.id AS id LIMIT $limit
