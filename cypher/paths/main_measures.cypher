// The matters on which the most documents state something, each with its most salient findings.
MATCH (f:Finding {workspace: $workspace})
WHERE f.label <> '' AND size(f.label) <= 40 AND f.lineage IS NULL
  AND ($documents IS NULL OR f.document IN $documents)
WITH f ORDER BY f.salience DESC, f.claim, f.id
WITH f.measure AS measure, count(DISTINCT f.document) AS documents, sum(f.salience) AS weight, collect(f)[..3] AS best
ORDER BY documents DESC, weight DESC, measure LIMIT $limit
UNWIND best AS f
MATCH (f)-[:CITES]->(c)-[:IN]->(p)
WITH measure, documents, weight, best[0].label AS name, collect({passage: p.id, start: c.start, end: c.end}) AS places
RETURN name, documents, places ORDER BY documents DESC, weight DESC, measure
