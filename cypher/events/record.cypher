// A member has an inbox, and the operator listens once there is a channel.
WITH $properties.member AS member
WHERE EXISTS { (:AlertRule {workspace: $workspace}) }
  OR EXISTS { (:Member {id: member}) }
  OR EXISTS { (:Channel {workspace: $workspace, member: member}) }
UNWIND $rows AS row
MERGE (e:Event {id: row.id})
ON CREATE SET e.workspace = $workspace, e.name = $properties.kind, e.subject = row.subject, e.before = $before
// A new stamp tells whoever is announcing the event just now that it has happened again.
SET e += $properties, e.created = datetime(), e.stamp = randomUUID()
