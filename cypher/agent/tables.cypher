MATCH (:Document {id: $document})-[:CONTAINS]->(t:Table)
RETURN t.id AS id, t.description AS description, t.page AS page, t.passages AS passages ORDER BY t.position
