MATCH (f:Finding {workspace: $workspace, awaits_gemini: true})
REMOVE f.awaits_gemini
WITH f WHERE f.bucket IS NOT NULL
RETURN DISTINCT f.bucket AS bucket
