MATCH (d:Document {workspace: $workspace})
WHERE ($ids IS NULL OR d.id IN $ids)
  AND ($folder IS NULL OR d.key STARTS WITH $folder)
  AND ($tag IS NULL OR $tag IN d.tags)
  AND ($kind IS NULL OR d.kind = $kind)
  AND ($since IS NULL OR d.date >= $since)
RETURN d.id AS id
