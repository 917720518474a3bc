// Two findings have one link. One by alignment takes the place of any other, and one by key that of one by nearness.
// A link that people have dismissed is kept as DISMISSED.
UNWIND $links AS link
MATCH (later:Finding {id: link.later})
MATCH (earlier:Finding {id: link.earlier})
WITH link, later, earlier, CASE link.review WHEN 'dismissed' THEN 'DISMISSED' ELSE link.type END AS type
WHERE link.pairing = 'aligned' OR NOT EXISTS {
  (later)-[other]-(earlier) WHERE other.pairing = 'aligned' OR (link.pairing = 'similar' AND other.pairing IS NULL)
}
CALL (later, earlier) { MATCH (later)-[other]-(earlier) DELETE other }
CREATE (later)-[r:$(type)]->(earlier)
SET r = link {.id, .fact, .confidence, .explanation, .method, .pairing, .review, type: CASE WHEN type <> link.type THEN link.type END}
