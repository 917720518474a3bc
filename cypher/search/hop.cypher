// The passages that share an entity with this one, and those of the documents that it names.
// A hub links only to the passages that are about it.
MATCH (seed:Passage {id: $passage})
CALL (seed) {
  MATCH (seed)-[:MENTIONS|ABOUT]->(named) WHERE NOT named.type IN ['DATE', 'MONEY'] RETURN named
  UNION MATCH (named:Entity) WHERE named.id IN $named RETURN named
  UNION MATCH (named:Document) WHERE named.id IN $named RETURN named
}
// Documents often disagree on the type of a name, so namesakes of all types are one link.
WITH seed, named ORDER BY named.id
WITH seed, toLower(coalesce(named.title, named.name)) AS key, collect(named) AS namesakes,
  sum(COUNT { (named)<-[:MENTIONS|REFERENCES]-() }) AS links
// Each passage counts twice in `links`, with its document.
WITH seed, namesakes, links, COLLECT {
  UNWIND namesakes AS named
  WITH named WHERE links < 2 * $hub_degree
  MATCH (named)<-[:MENTIONS|REFERS_TO]-(source)
  UNWIND CASE WHEN source:Passage THEN [source.id] WHEN named:Document THEN source.passages END AS id
  MATCH (p:Passage {id: id}) WHERE $documents IS NULL OR p.document IN $documents
  RETURN DISTINCT id
} AS mentioning
RETURN coalesce(namesakes[0].title, namesakes[0].name) AS name,
  reduce(all = [], named IN namesakes | all + coalesce(named.aliases, [named.title])) AS aliases,
  CASE WHEN links < 2 * $hub_degree THEN size(mentioning) ELSE links END AS degree,
  any(named IN namesakes WHERE EXISTS { (seed)-[:ABOUT]->(named) } OR named.id = seed.document) AS is_subject,
  mentioning,
  COLLECT {
    UNWIND namesakes AS named
    CALL (named) {
      MATCH (named)<-[:ABOUT]-(p:Passage) RETURN p
      UNION MATCH (named)-[:CONTAINS]->(p:Passage) RETURN p
    }
    WITH DISTINCT p WHERE $documents IS NULL OR p.document IN $documents
    RETURN p.id ORDER BY p.position, p.id LIMIT 20
  } AS about
ORDER BY name
