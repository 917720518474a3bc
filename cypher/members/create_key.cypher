MATCH (m:Member {id: $member, workspace: $workspace})
CREATE (m)-[:HOLDS]->(key:ApiKey) SET key = $properties, key.workspace = $workspace, key.created = datetime()
RETURN key.id AS id
