MATCH (d:Document {workspace: $workspace})
WHERE ($ids IS NULL OR d.id IN $ids)
  AND ($folder IS NULL OR d.key STARTS WITH $folder)
  AND ($tag IS NULL OR $tag IN d.tags)
  AND ($kind IS NULL OR d.kind = $kind)
  AND ($since IS NULL OR d.date >= $since)
  // A version that gives no date of its own holds from the day that its link to the one before gives.
  AND ($as_of IS NULL OR NOT (coalesce(d.date > $as_of, false) OR EXISTS { (d)-[r:SUPERSEDES]->() WHERE r.since > $as_of }))
RETURN d.id AS id
