MATCH (m:Member {id: $member}) SET m += $properties
