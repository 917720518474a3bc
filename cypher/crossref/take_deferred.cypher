MATCH (f:Finding {workspace: $workspace, awaits_gemini: true})
REMOVE f.awaits_gemini
WITH f
UNWIND [id IN [f.bucket, f.topic_bucket] WHERE id IS NOT NULL] AS bucket
RETURN DISTINCT bucket
