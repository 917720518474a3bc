// Reporting lines
// Who reports to whom now, with their roles and the line that says so.
// @param under name = "" | Only those below a manager with this in their name
// @param limit integer = 1000 | The most rows to give
MATCH (person:Person {workspace: $workspace})-[r:REPORTS_TO]->(manager:Person)
WHERE r.ended IS NULL AND coalesce(r.until >= date(), true)
  AND EXISTS { (person)-[:REPORTS_TO*1..10]->(above) WHERE any(alias IN above.aliases WHERE toLower(alias) CONTAINS toLower($under)) }
MATCH (c:Citation {id: r.citations[0]})
MATCH (d:Document {id: c.document})
WITH *, manager.salience AS salience
RETURN manager.name AS manager, person.name AS person,
  COLLECT { MATCH (person)-[job:WORKS_AT|HOLDS_ROLE]->() WHERE job.ended IS NULL UNWIND job.roles AS role RETURN DISTINCT role ORDER BY role } AS roles,
  d.name AS document, c.page AS page, c.quote AS quote
ORDER BY salience DESC, manager, person
LIMIT $limit
// @graph
MATCH (person:Person {workspace: $workspace})-[r:REPORTS_TO]->(manager:Person)
WHERE r.ended IS NULL AND coalesce(r.until >= date(), true)
  AND EXISTS { (person)-[:REPORTS_TO*1..10]->(above) WHERE any(alias IN above.aliases WHERE toLower(alias) CONTAINS toLower($under)) }
RETURN person, r, manager ORDER BY manager.name, person.name
LIMIT $limit
