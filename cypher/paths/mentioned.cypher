// What these documents name, or the documents that name these entities, with the first passage that does.
CALL () {
  MATCH (d:Document)-[:NAMES]->(m)-[:REFERS_TO]->(e:Entity) WHERE $forward AND d.id IN $ids RETURN d, m, e
  UNION MATCH (d:Document)-[:NAMES]->(m)-[:REFERS_TO]->(e:Entity) WHERE NOT $forward AND e.id IN $ids RETURN d, m, e
}
WITH d, m, e WHERE size(m.passages) > 0 AND ($documents IS NULL OR d.id IN $documents)
RETURN CASE WHEN $forward THEN d.id ELSE e.id END AS from, CASE WHEN $forward THEN e.id ELSE d.id END AS to,
  m.passages[0] AS passage, m.spellings AS spellings
ORDER BY from, to, m.id
