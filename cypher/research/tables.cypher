MATCH (:Document {id: $id})-[:CONTAINS]->(t:Table)
RETURN t.page AS page, coalesce(t.caption, t.description) AS description ORDER BY t.position
