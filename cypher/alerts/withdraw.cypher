// Blanks each line of an alert whose words come from these documents, or may come from any (*).
MATCH (a:Alert {workspace: $workspace})
WITH a, [sources IN a.sources | sources = '*' OR any(id IN $ids WHERE sources CONTAINS id)] AS is_withdrawn
WHERE true IN is_withdrawn
SET a.lines = [n IN range(0, size(a.lines) - 1) | CASE WHEN is_withdrawn[n] THEN '' ELSE a.lines[n] END],
  a.sources = [n IN range(0, size(a.sources) - 1) | CASE WHEN is_withdrawn[n] THEN '' ELSE a.sources[n] END]
