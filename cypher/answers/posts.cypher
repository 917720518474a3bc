// The stated roles of these people, or at these organisations, or else in the whole workspace.
CALL () {
  MATCH (e:Entity)<-[:REFERS_TO]-()<-[:HEAD|TAIL]-(s:Statement {type: 'WORKS_AT'}) WHERE e.id IN $ids RETURN s
  UNION
  MATCH (:Entity {workspace: $workspace})-[r:WORKS_AT]->() WHERE $ids IS NULL
  WITH r LIMIT $limit
  MATCH (s:Statement) WHERE s.id IN r.statements RETURN s
}
WITH s WHERE s.label IS NOT NULL AND ($documents IS NULL OR s.document IN $documents)
MATCH (person)<-[:REFERS_TO]-()<-[:HEAD]-(s)-[:TAIL]->()-[:REFERS_TO]->(employer)
MATCH (d:Document)-[:ASSERTS]->(s)-[:CITES]->(c)-[:IN]->(p)
RETURN person.id AS person_id, person.name AS person, s.label AS role, employer.name AS employer,
  p.id AS passage, c.start AS start, c.end AS end
ORDER BY coalesce(d.date, date('0001-01-01')) DESC, d.key, p.position, start
LIMIT $limit
