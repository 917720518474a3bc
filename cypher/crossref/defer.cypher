// Marks findings that still lack a verdict of Gemini's.
MATCH (f:Finding) WHERE f.id IN $findings
SET f.awaits_gemini = true
