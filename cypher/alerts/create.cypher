// An alert's `member` is the id of a member or of a shared channel, or is $operator.
UNWIND $rows AS row
WITH row, row.properties.member AS member
WHERE member = $operator OR EXISTS { (:Member {id: member}) } OR EXISTS { (:Channel {id: member}) }
CREATE (a:Alert) SET a = row.properties, a.workspace = $workspace
// A document may have been removed while the alert was being written.
WITH row, member, a, [sources IN a.sources |
  any(id IN split(sources, ' ') WHERE size(id) > 1 AND NOT EXISTS { (:Document {id: id}) })
] AS is_withdrawn
SET a.lines = [n IN range(0, size(a.lines) - 1) | CASE WHEN is_withdrawn[n] THEN '' ELSE a.lines[n] END]
WITH row, member, a
CALL (row, member, a) {
  MATCH (c:Channel {workspace: $workspace})
  WHERE CASE
    WHEN row.channel IS NOT NULL THEN c.id = row.channel
    ELSE c.id = member OR (c.member = member AND (c.receives = 'all' OR c.receives = a.kind + 's'))
  END
  CREATE (:Delivery {
    id: replace(randomUUID(), '-', ''), workspace: $workspace, name: c.kind, member: c.member, alert: a.id,
    channel: c.id, state: 'pending', attempts: 0, created: a.created, due: a.created
  })
}
RETURN a.id AS id
