MATCH (c:Channel {workspace: $workspace}) WHERE coalesce(c.member, '') = coalesce($member, '')
RETURN c.id AS id, c.name AS name, c.kind AS kind, c.hint AS hint, c.receives AS receives,
  c.member IS NULL AS is_shared, c.created AS created, c.error AS error
ORDER BY created, id
