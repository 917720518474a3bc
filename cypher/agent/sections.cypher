MATCH (:Document {id: $document})-[:CONTAINS]->(p:Passage)
WHERE p.section IS NOT NULL
WITH p.section AS section, min(p.position) AS position, min(p.page) AS page
RETURN section, page ORDER BY position
