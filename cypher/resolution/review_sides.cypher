UNWIND $ids AS id
MATCH (e:Entity {id: id})
RETURN e {.id, .name, .type, .aliases} AS entity,
  COLLECT { MATCH (e)-[:WORKS_AT]->(employer) RETURN employer.name ORDER BY employer.name } AS employers,
  COLLECT {
    MATCH (e)<-[:REFERS_TO]-(m)<-[:NAMES]-(d)
    WITH m, d ORDER BY size(m.passages) DESC, d.key, m.id LIMIT $most
    MATCH (p:Passage {id: m.passages[0]})
    RETURN {
      document: d.name, document_id: d.id, spellings: m.spellings,
      page: p.page, text: p.text, sentence_starts: p.sentence_starts
    }
  } AS passages
