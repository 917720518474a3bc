// No row if another server has done so. Writing takes the node's lock, so the time that is read next is the latest.
MATCH (s:DigestSchedule {id: $id})
SET s.locked = true
REMOVE s.locked
WITH s WHERE s.due = $due
SET s.due = $next, s.last = coalesce($last, s.last), s.fingerprint = coalesce($fingerprint, s.fingerprint)
RETURN s.id AS id
