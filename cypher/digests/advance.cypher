// No row if another server has done so. Writing takes the node's lock, so the time that is read next is the latest.
MATCH (s:DigestSchedule {id: $id})
SET s.locked = true
REMOVE s.locked
// As instants: a time that has been through the driver has its zone written in another way.
WITH s WHERE s.due.epochSeconds = $due.epochSeconds
SET s.due = $next, s.last = coalesce($last, s.last), s.fingerprint = coalesce($fingerprint, s.fingerprint)
RETURN s.id AS id
