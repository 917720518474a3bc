MATCH (:Member {id: $member, workspace: $workspace})-[:HOLDS]->(key {name: $name}) DETACH DELETE key
