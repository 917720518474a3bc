// Related documents
// Those nearest to one document. A link scores 3, a cross-reference 1, and a shared entity 1 over the number of others that name it.
// @param document text | Part of a name or a title
// @param limit integer = 20 | The most rows to give
MATCH (d:Document {workspace: $workspace})
WHERE toLower(d.name) CONTAINS toLower($document) OR toLower(d.title) CONTAINS toLower($document)
WITH d ORDER BY toLower(d.name) = toLower($document) DESC, EXISTS { (d)<-[:SUPERSEDES]-() }, size(d.title), d.id LIMIT 1
CALL (d) {
  MATCH (d)-[r:REFERENCES|SUPERSEDES|DUPLICATES]-(other:Document)
  RETURN other, 3.0 AS score, type(r) AS link, null AS shared, 0 AS salience
  UNION ALL
  MATCH (d)-[:STATES]->()-[r:AGREES|CONTRADICTS|EXTENDS|QUALIFIES]-()<-[:STATES]-(other:Document)
  RETURN other, 1.0 AS score, type(r) AS link, null AS shared, 0 AS salience
  UNION ALL
  MATCH (d)-[:MENTIONS]->(e:Entity WHERE NOT e:Date AND NOT e:Money)
  WITH d, e, COLLECT { MATCH (e)<-[:MENTIONS]-(other:Document) WHERE other <> d RETURN other } AS others
  UNWIND others AS other
  RETURN other, 1.0 / size(others) AS score, null AS link, e.name AS shared, e.salience AS salience
}
WITH * WHERE other <> d
WITH * ORDER BY score * salience DESC, link, shared
WITH d, other, round(sum(score), 2) AS score, collect(DISTINCT link) AS links, collect(shared)[..5] AS shared_entities
RETURN other.name AS document, other.title AS title, score, links, shared_entities, d.name AS related_to
ORDER BY score DESC, document
LIMIT $limit
