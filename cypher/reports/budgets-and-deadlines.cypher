// Budgets and deadlines
// The budgets and deadlines of projects and other things, by the document that gives them. Where they differ, the latest comes first.
// @param project name = "" | Part of a name
// @param limit integer = 1000 | The most rows to give
CALL () {
  MATCH (p)-[r:BUDGET|DEADLINE]->(value:Entity {workspace: $workspace})
  UNWIND r.citations AS id
  MATCH (c:Citation {id: id})
  // What is due in a month, quarter or year is due at its end.
  WITH *, CASE value.precision WHEN 'month' THEN 1 WHEN 'quarter' THEN 3 WHEN 'year' THEN 12 END AS months
  RETURN coalesce(p.aliases, [p.title]) AS names, coalesce(p.title, p.name) AS project, coalesce(p.salience, 0) AS salience,
    toLower(type(r)) AS kind, value.amount AS amount, value.currency AS currency,
    CASE WHEN months IS NULL THEN value.date ELSE value.date + duration({months: months}) - duration({days: 1}) END AS due,
    EXISTS { (p)-[rival]->(other) WHERE type(rival) = type(r) AND other <> value } AS differs, c
  UNION
  // A budget that belongs to no named project goes by its own words.
  MATCH (value:Money {workspace: $workspace})<-[:ABOUT]-(f:Finding)-[:CITES]->(c)
  WHERE toLower(f.label) CONTAINS 'budget' AND f.value = value.amount AND NOT EXISTS { (value)<-[r:BUDGET]-() WHERE c.id IN r.citations }
  RETURN [f.label] AS names, f.label AS project, 0 AS salience, 'budget' AS kind, value.amount AS amount, value.currency AS currency,
    null AS due, EXISTS { (f)-[:CONTRADICTS]-() } AS differs, c
}
MATCH (d:Document {id: c.document}) WHERE any(name IN names WHERE toLower(name) CONTAINS toLower($project))
RETURN project, kind, amount, currency, due, differs, d.name AS document, d.date AS stated, c.page AS page, c.quote AS quote
ORDER BY salience DESC, project, kind, coalesce(stated, date('0001-01-01')) DESC, document
LIMIT $limit
// @graph
MATCH (p)-[r:BUDGET|DEADLINE]->(value:Entity {workspace: $workspace})
WHERE any(name IN coalesce(p.aliases, [p.title]) WHERE toLower(name) CONTAINS toLower($project))
RETURN p, r, value ORDER BY coalesce(p.salience, 0) DESC, p.name, value.name
LIMIT $limit
