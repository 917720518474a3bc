// Gives these links their review, and a dismissed one the type DISMISSED.
UNWIND $links AS link
MATCH (later:Finding {id: link.later})-[old]->(earlier:Finding {id: link.earlier})
WITH later, earlier, old, properties(old) AS kept, link.type AS own, link.review AS review,
  CASE link.review WHEN 'dismissed' THEN 'DISMISSED' ELSE link.type END AS type
DELETE old
CREATE (later)-[r:$(type)]->(earlier)
SET r = kept, r.review = review, r.type = CASE WHEN type <> own THEN own END
