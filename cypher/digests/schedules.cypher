// One member's, or all that are due.
MATCH (s:DigestSchedule {workspace: $workspace}) WHERE s.member = $member OR s.due <= $now
RETURN s AS schedule ORDER BY s.due, s.id
