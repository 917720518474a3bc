// The job titles of these people, alone or with the employer.
MATCH (person:Entity)<-[:REFERS_TO]-()<-[:HEAD]-(s:Statement {type: 'WORKS_AT'})-[:TAIL]->()-[:REFERS_TO]->(employer)
WHERE $forward AND person.id IN $ids AND s.label IS NOT NULL AND ($documents IS NULL OR s.document IN $documents)
MATCH (d:Document)-[:ASSERTS]->(s)-[:CITES]->(c)-[:IN]->(p)
WITH person, employer, s, c, p ORDER BY coalesce(d.date, date('0001-01-01')) DESC, d.key, p.position, c.start
WITH person, employer, collect({title: s.label, passage: p.id, start: c.start, end: c.end})[0] AS latest
RETURN person.id AS from, 'value:' + latest.title + CASE $type WHEN 'POST' THEN ', ' + employer.name ELSE '' END AS to,
  latest.passage AS passage, latest.start AS start, latest.end AS end
ORDER BY from, to
