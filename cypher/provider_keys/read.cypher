MATCH (m:Member {id: $member})
UNWIND [name IN $names WHERE m[name] IS NOT NULL] AS name
RETURN name, m[name] AS encrypted
