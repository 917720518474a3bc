UNWIND $buckets AS row
MATCH (bucket:Bucket {id: row.id, stamp: row.stamp})
DELETE bucket
WITH row
CALL (row) {
  MATCH (:Finding {bucket: row.id})-[old:AGREES|CONTRADICTS|EXTENDS|QUALIFIES]->()
  DELETE old
}
UNWIND row.links AS link
MATCH (later:Finding {id: link.later})
MATCH (earlier:Finding {id: link.earlier})
WITH row, link, later, earlier WHERE later.bucket = row.id AND earlier.bucket = row.id
CREATE (later)-[r:$(link.type)]->(earlier)
SET r = link {.confidence, .explanation, .method}
