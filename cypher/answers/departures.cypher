// Where these people are said to have left the employer that these passages give them, and not before those were written.
MATCH (source:Document)-[:CONTAINS]->(cited:Passage) WHERE cited.id IN $passages
WITH collect(cited.id) AS passages, max(source.date) AS latest
MATCH (person:Entity)-[left:RELATED_TO]->(employer:Organization)<-[job:WORKS_AT]-(person)
WHERE person.id IN $ids AND toLower(left.label) =~ $label
  AND EXISTS { MATCH (held:Citation)-[:IN]->(there) WHERE held.id IN job.citations AND there.id IN passages }
UNWIND left.citations AS citation
MATCH (c:Citation {id: citation})-[:IN]->(p)<-[:CONTAINS]-(d:Document)
WHERE (latest IS NULL OR d.date > latest) AND ($documents IS NULL OR d.id IN $documents)
RETURN p.id AS passage, c.start AS start, c.end AS end ORDER BY d.date DESC, d.key, p.position, start
