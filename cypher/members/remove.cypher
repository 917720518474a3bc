MATCH (m:Member {workspace: $workspace}) WHERE $id IS NULL OR m.id = $id
OPTIONAL MATCH (m)-[:HOLDS]->(key)
DETACH DELETE m, key
