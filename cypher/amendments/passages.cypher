MATCH (:Document {id: $id})-[:CONTAINS]->(p:Passage)
RETURN p.id AS id, p.text AS text, p.page AS page, p.section AS section, p.position AS position,
  p.sentence_starts AS sentence_starts, p.boxes AS boxes, p.box_spans AS box_spans,
  coalesce(p.model_read, false) AS model_read
ORDER BY position
