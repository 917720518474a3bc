MATCH (:Document {id: $id, workspace: $workspace})-[:CONTAINS]->(p:Passage)
RETURN p.id AS id, p.text AS text ORDER BY p.position
