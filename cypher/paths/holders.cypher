// Who holds which post at these organisations, or else in the whole workspace.
CALL () {
  MATCH (employer:Entity)<-[r:WORKS_AT]-(person) WHERE employer.id IN $ids RETURN employer, r, person
  UNION
  MATCH (person:Entity {workspace: $workspace})-[r:WORKS_AT|HOLDS_ROLE]->(employer) WHERE $ids IS NULL
  RETURN employer, r, person
}
UNWIND r.statements AS id
MATCH (d:Document)-[:ASSERTS]->(s:Statement {id: id})-[:CITES]->(c)-[:IN]->(p)
WHERE $documents IS NULL OR d.id IN $documents
RETURN employer.id AS from, person.id AS to, s.label AS title, p.id AS passage, c.start AS start, c.end AS end,
  s.since AS since, s.until AS until, s.ended AS ended, d.date AS stated_on
ORDER BY from, to, coalesce(d.date, date('0001-01-01')) DESC, d.key, p.position, start
