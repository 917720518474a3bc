// Who holds which post at these organisations, or else in the whole workspace.
CALL () {
  MATCH (employer:Entity)<-[r:WORKS_AT]-(person) WHERE employer.id IN $ids RETURN employer, r, person
  UNION
  MATCH (employer:Entity {workspace: $workspace})<-[r:WORKS_AT]-(person) WHERE $ids IS NULL RETURN employer, r, person
}
UNWIND r.statements AS id
MATCH (d:Document)-[:ASSERTS]->(s:Statement {id: id})-[:CITES]->(c)-[:IN]->(p)
WHERE s.label IS NOT NULL AND ($documents IS NULL OR d.id IN $documents)
RETURN employer.id AS from, person.id AS to, s.label AS title, p.id AS passage, c.start AS start, c.end AS end
ORDER BY from, to, coalesce(d.date, date('0001-01-01')) DESC, d.key, p.position, start
