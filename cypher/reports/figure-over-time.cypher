// A figure over time
// Each stated value of a measure, by period: the most exact, from the latest document. `evigraph figures` also computes the changes.
// @param measure text | Part of its name, as the documents write it
// @param subject name = "" | Part of the name of a company or a project
// @param limit integer = 1000 | The most rows to give
WITH COLLECT {
  MATCH (e:Entity {workspace: $workspace})
  WHERE $subject <> '' AND any(alias IN e.aliases WHERE toLower(alias) CONTAINS toLower($subject))
  UNWIND e.aliases AS alias RETURN alias
} AS names
MATCH (f:Finding {workspace: $workspace})
WHERE f.value IS NOT NULL AND f.period_end IS NOT NULL AND f.tier <> 'SPECULATION'
  AND toLower(coalesce(f.line, f.label)) CONTAINS toLower($measure)
  AND (toLower(coalesce(f.subject, '')) CONTAINS toLower($subject) OR f.subject IN names)
MATCH (d:Document)-[:STATES]->(f)-[:CITES]->(c:Citation)
WITH * ORDER BY f.tolerance, coalesce(d.date, date('0001-01-01')) DESC, d.key, c.page, c.start
WITH f.subject AS subject, toLower(coalesce(f.line, f.label)) AS measure, f.unit AS unit, f.duration_months AS months,
  f.period_end AS period_end, collect(DISTINCT f.value) AS values, collect(d)[0] AS d, collect(c)[0] AS c
RETURN subject, measure, months, period_end, values[0] AS value, unit, values[1..] AS other_values,
  d.name AS document, c.page AS page, c.quote AS quote
// The measure itself comes before its parts: "total net sales" before "net sales: Japan".
ORDER BY subject, NOT measure ENDS WITH toLower($measure), size(measure), measure, unit, months, period_end
LIMIT $limit
