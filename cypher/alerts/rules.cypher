// One member's subscriptions, the workspace's rules where $member is null, or $every one with what it has seen.
MATCH (r:AlertRule {workspace: $workspace})
WHERE $every OR coalesce(r.member, '') = coalesce($member, '')
RETURN r.id AS id, r.name AS name, r.conditions AS conditions, r.actions AS actions, r.created AS created,
  r.problem AS problem, CASE WHEN $every THEN r.seen END AS seen
ORDER BY created, id
