// The officers who signed contracts, each with the party for which they did.
CALL () {
  MATCH (person:Entity)-[r:RELATED_TO]->(d:Document) WHERE $forward AND person.id IN $ids RETURN person, r, d
  UNION MATCH (person)-[r:RELATED_TO]->(d:Document) WHERE NOT $forward AND d.id IN $ids RETURN person, r, d
}
WITH person, r, d WHERE r.label = 'signatory of' AND ($documents IS NULL OR d.id IN $documents)
MATCH (c:Citation)-[:IN]->(p) WHERE c.id IN r.citations
OPTIONAL MATCH (person)-[:WORKS_AT]->(party)-[:SIGNED]->(d)
RETURN CASE WHEN $forward THEN person.id ELSE d.id END AS from, CASE WHEN $forward THEN d.id ELSE person.id END AS to,
  party.id AS via, p.id AS passage, c.start AS start, c.end AS end
ORDER BY from, to, via, p.position, start
