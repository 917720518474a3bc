UNWIND $buckets AS row
MATCH (bucket:Bucket {id: row.id, stamp: row.stamp})
DELETE bucket
WITH row
CALL (row) {
  MATCH (:Finding {bucket: row.id})-[old:AGREES|CONTRADICTS|EXTENDS|QUALIFIES]->(b)
  WHERE b.bucket = row.id
  DELETE old
}
CALL (row) {
  MATCH (a:Finding {topic_bucket: row.id})-[old:AGREES|CONTRADICTS|EXTENDS|QUALIFIES]->(b)
  WHERE NOT coalesce(a.bucket = b.bucket, false)
  DELETE old
}
UNWIND row.links AS link
MATCH (later:Finding {id: link.later})
MATCH (earlier:Finding {id: link.earlier})
WITH row, link, later, earlier
WHERE row.id IN [later.bucket, later.topic_bucket] AND row.id IN [earlier.bucket, earlier.topic_bucket]
CREATE (later)-[r:$(link.type)]->(earlier)
SET r = link {.confidence, .explanation, .method}
