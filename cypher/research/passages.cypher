MATCH (:Document {id: $id})-[:CONTAINS]->(p:Passage)
RETURN p.id AS id, p.text AS text, p.page AS page, p.section AS section, p.sentence_starts AS sentence_starts,
  coalesce(p.model_read, false) AS model_read
ORDER BY p.position
