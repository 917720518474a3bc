// Marks the findings of buckets that still lack a verdict of Gemini's, and unmarks those of the others.
UNWIND $buckets AS row
MATCH (f:Finding {bucket: row.id})
WHERE row.awaits_gemini OR f.awaits_gemini
SET f.awaits_gemini = CASE WHEN row.awaits_gemini THEN true END
