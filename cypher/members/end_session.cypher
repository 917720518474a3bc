MATCH (m:Member {id: $member})
SET m.ended_sessions = ([$id] + coalesce(m.ended_sessions, []))[..$kept]
