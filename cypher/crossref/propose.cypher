// The latest findings of some pending buckets, and the pairs among them, as [later, earlier] positions.
MATCH (bucket:Bucket {workspace: $workspace})
WITH bucket LIMIT $buckets
WITH bucket, COLLECT {
  CALL (bucket) {
    MATCH (f:Finding {bucket: bucket.id}) RETURN f
    UNION MATCH (f:Finding {topic_bucket: bucket.id}) RETURN f
    UNION MATCH (f:Finding {twin_bucket: bucket.id}) RETURN f
  }
  MATCH (d)-[:STATES]->(f)-[:CITES]->(c)-[:IN]->(p)
  RETURN {
    finding: properties(f), quote: c.quote, passage: p.position,
    document: d.id, sha256: d.sha256, kind: coalesce(d.inferred_kind, d.kind), date: d.date,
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
    // A pair that shares several buckets is for the first of them to judge.
    AND bucket.id = head([
      name IN ['bucket', 'topic_bucket', 'twin_bucket'] WHERE a.finding[name] = b.finding[name] | a.finding[name]
    ])
  RETURN [later, earlier]
} AS pairs
