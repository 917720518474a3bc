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
// Not `row.id IN [later.bucket, …]`, which the planner of Neo4j 5.26 takes to be never true.
WHERE (later.bucket = row.id OR later.topic_bucket = row.id)
  AND (earlier.bucket = row.id OR earlier.topic_bucket = row.id)
CREATE (later)-[r:$(link.type)]->(earlier)
SET r = link {.confidence, .explanation, .method}
