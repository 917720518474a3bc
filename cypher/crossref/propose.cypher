// The latest findings of some pending buckets, and the pairs among them, as [later, earlier] positions.
MATCH (bucket:Bucket {workspace: $workspace})
WITH bucket LIMIT $buckets
WITH bucket, COLLECT {
  CALL (bucket) {
    MATCH (f:Finding {bucket: bucket.id}) RETURN f
    UNION MATCH (f:Finding {topic_bucket: bucket.id}) RETURN f
  }
  MATCH (d)-[:STATES]->(f)-[:CITES]->(c)-[:IN]->(p)
  RETURN {
    finding: properties(f), quote: c.quote, passage: p.position,
    document: d.id, sha256: d.sha256, kind: d.kind, date: d.date,
    title: d.title, section: p.section, extractor: d.extractor
  }
  ORDER BY coalesce(d.date, date('0001-01-01')) DESC, d.key DESC, p.position DESC, c.start DESC, f.id
  LIMIT $members
} AS members
RETURN bucket.id AS id, bucket.stamp AS stamp, members, COLLECT {
  UNWIND range(0, size(members) - 1) AS later
  UNWIND range(later + 1, size(members) - 1) AS earlier
  WITH later, earlier, members[later] AS a, members[earlier] AS b
  WHERE (a.document <> b.document OR a.passage <> b.passage)
    // A pair that shares both a measure and a topic is the measure's to judge.
    AND NOT coalesce(a.finding.bucket = b.finding.bucket AND a.finding.bucket <> bucket.id, false)
  RETURN [later, earlier]
} AS pairs
