// The passages that share an entity with this one. A hub links only to the passages that are about it.
MATCH (seed:Passage {id: $passage})
CALL (seed) {
  MATCH (seed)-[:MENTIONS|ABOUT]->(e) WHERE NOT e.type IN ['DATE', 'MONEY'] RETURN e
  UNION MATCH (e:Entity) WHERE e.id IN $entities RETURN e
}
WITH seed, e, COUNT { (e)<-[:MENTIONS]-() } AS degree
RETURN e.name AS name, e.aliases AS aliases, degree, EXISTS { (seed)-[:ABOUT]->(e) } AS is_subject,
  COLLECT {
    WITH e WHERE degree < $hub_degree
    MATCH (e)<-[:MENTIONS]-(p:Passage) WHERE $documents IS NULL OR p.document IN $documents
    RETURN p.id
  } AS mentioning,
  COLLECT {
    MATCH (e)<-[:ABOUT]-(p:Passage) WHERE $documents IS NULL OR p.document IN $documents
    RETURN p.id ORDER BY p.position, p.id LIMIT 20
  } AS about
ORDER BY name
