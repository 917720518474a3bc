MATCH (:Document {id: $document})-[:CONTAINS]->(p:Passage)
WHERE $section IS NULL OR toLower(p.section) CONTAINS toLower($section)
RETURN p.id AS id ORDER BY p.position
