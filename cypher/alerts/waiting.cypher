// What there is to do in each workspace, at one look.
MATCH (w:Workspace) WHERE NOT coalesce(w.restoring, false)
RETURN w.name AS workspace,
  EXISTS { (:Event {workspace: w.name}) } AS has_events,
  EXISTS { MATCH (s:DigestSchedule {workspace: w.name}) WHERE s.due <= $now } AS has_digests,
  EXISTS { MATCH (d:Delivery) WHERE d.due <= $now AND d.workspace = w.name } AS has_deliveries
ORDER BY workspace
