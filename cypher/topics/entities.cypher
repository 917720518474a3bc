// For each group of documents, the entities that matter most there, and less so elsewhere.
UNWIND $groups AS ids
RETURN COLLECT {
  MATCH (d:Document)-[:NAMES]->(m:Mention)-[:REFERS_TO]->(e:Entity)
  WHERE d.id IN ids AND NOT e.type IN ['MONEY', 'DATE', 'DOCUMENT'] AND e.salience > 0
  WITH e, sum(m.salience) AS here
  RETURN e {.id, .name, .type} AS entity ORDER BY here * here / e.salience DESC, e.name, e.id LIMIT $most
} AS entities
