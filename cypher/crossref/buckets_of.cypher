MATCH (f:Finding) WHERE f.id IN $findings
UNWIND [id IN [f.bucket, f.topic_bucket] WHERE id IS NOT NULL] AS bucket
RETURN DISTINCT bucket
