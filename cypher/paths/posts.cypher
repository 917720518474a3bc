// The job titles of these people, alone or with the employer. The latest come first.
MATCH (person:Entity)<-[:REFERS_TO]-()<-[:HEAD]-(s:Statement)-[:TAIL]->()-[:REFERS_TO*0..1]->(employer:!Mention)
WHERE $forward AND person.id IN $ids AND s.type IN ['WORKS_AT', 'HOLDS_ROLE'] AND s.label IS NOT NULL
  AND ($documents IS NULL OR s.document IN $documents)
MATCH (d:Document)-[:ASSERTS]->(s)-[:CITES]->(c)-[:IN]->(p)
RETURN person.id AS from, CASE WHEN employer:Entity THEN employer.id END AS employer,
  'value:' + s.label + CASE WHEN $type = 'POST' AND employer:Entity THEN ', ' + employer.name ELSE '' END AS to,
  p.id AS passage, c.start AS start, c.end AS end, s.since AS since, s.until AS until, s.ended AS ended, d.date AS stated_on
ORDER BY from, coalesce(s.since, s.until, d.date, date('0001-01-01')) DESC, d.key, p.position, start
