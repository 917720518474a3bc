MATCH (d:Delivery {id: $id}) WHERE d.state <> 'sent'
MATCH (a:Alert {id: d.alert})
MATCH (c:Channel {id: d.channel})
SET d.state = CASE WHEN $error IS NULL THEN 'sent' WHEN $due IS NULL THEN 'failed' ELSE 'pending' END,
  d.sent = CASE WHEN $error IS NULL THEN $now END, d.due = $due, d.error = $error, d.is_taken = null,
  c.error = $error
SET a.sent = coalesce(a.sent, d.sent)
// The channel's other deliveries would only wait for the same dead server.
WITH c WHERE $due IS NOT NULL
MATCH (other:Delivery) WHERE other.due <= $now AND other.channel = c.id
SET other.due = $others_due
