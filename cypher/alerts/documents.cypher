// With the $watched entities that each names, and its most salient quote on each of those.
MATCH (d:Document) WHERE d.id IN $ids
RETURN d.id AS id, d.name AS name, d.title AS title, d.kind AS kind, d.date AS date,
  COUNT { (d)-[:STATES]->() } AS findings,
  COUNT { (d)-[:REFERENCES|SUPERSEDES]-(:Document) } AS linked,
  COLLECT {
    UNWIND $watched AS id
    MATCH (d)-[:MENTIONS]->(e:Entity {id: id})
    WITH DISTINCT d, e
    RETURN {
      id: e.id, name: e.name, is_about: EXISTS { (d)-[:ABOUT]->(e) },
      quotes: COLLECT {
        MATCH (d)-[:STATES]->(f)-[:CITES]->(c) WHERE EXISTS { (f)-[:ABOUT]->(e) }
        RETURN c {.quote, .page, document: d.name, document_id: d.id} ORDER BY f.salience DESC, f.id LIMIT 1
      }
    }
  } AS named
ORDER BY d.key
