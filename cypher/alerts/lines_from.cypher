MATCH (a:Alert {workspace: $workspace})
UNWIND range(0, size(a.lines) - 1) AS at
WITH a, at, split(a.sources[at], ' ') AS sources WHERE a.lines[at] <> '' AND any(id IN sources WHERE id IN $sources)
RETURN a.id AS id, at, sources, a.lines[at] AS line
