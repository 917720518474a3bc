// The people, organisations, projects and products that these documents name most.
MATCH (d:Document)-[:MENTIONS]->(e:Person|Organization|Project|Product) WHERE d.id IN $ids
WITH e, collect(DISTINCT d.id) AS documents
WITH e, documents, e.id IN $watched AS is_watched
ORDER BY is_watched DESC, size(documents) DESC, e.mentions DESC, e.name LIMIT $limit
RETURN e.id AS id, e.name AS name, e.type AS type, is_watched, documents,
  COUNT { (:Document)-[:MENTIONS]->(e) } AS in_all
