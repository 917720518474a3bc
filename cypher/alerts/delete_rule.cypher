MATCH (r:AlertRule {id: $id})
WHERE r.workspace = $workspace AND coalesce(r.member, '') = coalesce($member, '')
DELETE r
RETURN true AS deleted
