// A new stamp tells whoever is judging the bucket just now that the result is out of date.
UNWIND $buckets AS id
WITH id WHERE COUNT { MATCH (f:Finding {bucket: id}) RETURN f LIMIT 2 } = 2
  OR COUNT { MATCH (f:Finding {topic_bucket: id}) RETURN f LIMIT 2 } = 2
MERGE (bucket:Bucket {id: id})
SET bucket.workspace = $workspace, bucket.name = 'to compare', bucket.stamp = randomUUID()
