// Deletes the links that each bucket made, unless its members have changed again since they were read.
UNWIND $buckets AS row
MATCH (bucket:Bucket {id: row.id, stamp: row.stamp})
DELETE bucket
WITH row
CALL (row) {
  CALL (row) {
    MATCH (a:Finding {bucket: row.id}) RETURN a
    UNION MATCH (a:Finding {topic_bucket: row.id}) RETURN a
  }
  MATCH (a)-[old:AGREES|CONTRADICTS|EXTENDS|QUALIFIES|DISMISSED]->(b)
  WHERE old.pairing IS NULL AND row.id = head([name IN ['bucket', 'topic_bucket'] WHERE a[name] = b[name] | a[name]])
  DELETE old
}
RETURN row.id AS id
