// Replaces the links of the pairs that each bucket judges. One that people have dismissed is kept as DISMISSED.
UNWIND $buckets AS row
MATCH (bucket:Bucket {id: row.id, stamp: row.stamp})
DELETE bucket
WITH row
CALL (row) {
  CALL (row) {
    MATCH (a:Finding {bucket: row.id}) RETURN a
    UNION MATCH (a:Finding {topic_bucket: row.id}) RETURN a
    UNION MATCH (a:Finding {twin_bucket: row.id}) RETURN a
  }
  MATCH (a)-[old:AGREES|CONTRADICTS|EXTENDS|QUALIFIES|DISMISSED]->(b)
  WHERE row.id = head([name IN ['bucket', 'topic_bucket', 'twin_bucket'] WHERE a[name] = b[name] | a[name]])
  DELETE old
}
UNWIND row.links AS link
MATCH (later:Finding {id: link.later})
MATCH (earlier:Finding {id: link.earlier})
WITH row, link, later, earlier
WHERE row.id = head([name IN ['bucket', 'topic_bucket', 'twin_bucket'] WHERE later[name] = earlier[name] | later[name]])
OPTIONAL MATCH (decision:Decision {id: link.id})
WITH link, later, earlier, CASE decision.kind WHEN 'confirm' THEN 'confirmed' WHEN 'dismiss' THEN 'dismissed' END AS review
WITH link, later, earlier, review, CASE review WHEN 'dismissed' THEN 'DISMISSED' ELSE link.type END AS type
CREATE (later)-[r:$(type)]->(earlier)
SET r = link {.id, .confidence, .explanation, .method, review: review, type: CASE WHEN type <> link.type THEN link.type END}
