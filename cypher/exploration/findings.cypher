// Starts from the entity or the document, where one is given, and not from every finding.
CALL () {
  MATCH (:Entity {id: $entity})<-[:ABOUT]-(f:Finding) RETURN f
  UNION ALL WITH 1 AS once WHERE $entity IS NULL
  MATCH (:Document {id: $document})-[:STATES]->(f:Finding) RETURN f
  UNION ALL WITH 1 AS once WHERE $entity IS NULL AND $document IS NULL
  MATCH (f:Finding {workspace: $workspace}) RETURN f
}
WITH f
WHERE f.workspace = $workspace
  AND ($document IS NULL OR f.document = $document)
  AND ($tier IS NULL OR f.tier = $tier)
  AND ($text IS NULL OR toLower(f.claim) CONTAINS toLower($text))
  AND ($disputed IS NULL OR $disputed = EXISTS { (f)-[:CONTRADICTS]-() })
WITH f ORDER BY f.salience DESC, f.id
WITH collect(f) AS found
RETURN size(found) AS total, [f IN found[$offset..$end] | f {.id}] AS items
