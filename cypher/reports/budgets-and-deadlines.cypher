// Budgets and deadlines
// Each project's budgets and deadlines, by the document that gives them. Where they differ, the latest comes first.
// @param project name = "" | Part of a name
// @param limit integer = 1000 | The most rows to give
MATCH (p:Project {workspace: $workspace})-[r:BUDGET|DEADLINE]->(value:Entity)
WHERE any(alias IN p.aliases WHERE toLower(alias) CONTAINS toLower($project))
UNWIND r.citations AS id
MATCH (c:Citation {id: id})
MATCH (d:Document {id: c.document})
// What is due in a month, quarter or year is due at its end.
WITH *, CASE value.precision WHEN 'month' THEN 1 WHEN 'quarter' THEN 3 WHEN 'year' THEN 12 END AS months
RETURN p.name AS project, toLower(type(r)) AS kind, value.amount AS amount, value.currency AS currency,
  CASE WHEN months IS NULL THEN value.date ELSE value.date + duration({months: months}) - duration({days: 1}) END AS due,
  EXISTS { (p)-[rival]->(other) WHERE type(rival) = type(r) AND other <> value } AS differs,
  d.name AS document, d.date AS stated, c.page AS page, c.quote AS quote
ORDER BY project, kind, coalesce(stated, date('0001-01-01')) DESC, document
LIMIT $limit
// @graph
MATCH (p:Project {workspace: $workspace})-[r:BUDGET|DEADLINE]->(value:Entity)
WHERE any(alias IN p.aliases WHERE toLower(alias) CONTAINS toLower($project))
RETURN p, r, value ORDER BY p.name, value.name
LIMIT $limit
