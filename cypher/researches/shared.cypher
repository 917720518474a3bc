MATCH (r:Research {workspace: $workspace}) WHERE r.share IS NOT NULL
RETURN r.id AS id, r.share AS share, coalesce(r.shared_by, r.member, $owner) AS by
ORDER BY r.created DESC, id
