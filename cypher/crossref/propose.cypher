// The findings of some pending buckets, the latest first.
MATCH (bucket:Bucket {workspace: $workspace})
WITH bucket LIMIT $buckets
RETURN bucket.id AS id, bucket.stamp AS stamp, COLLECT {
  CALL (bucket) {
    MATCH (f:Finding {bucket: bucket.id}) RETURN f
    UNION MATCH (f:Finding {topic_bucket: bucket.id}) RETURN f
  }
  MATCH (d)-[:STATES]->(f)-[:CITES]->(c)-[:IN]->(p)
  RETURN {finding: properties(f), quote: c.quote, passage: p.position, section: p.section}
  ORDER BY coalesce(d.date, date('0001-01-01')) DESC, d.key DESC, p.position DESC, c.start DESC, f.id
} AS members
