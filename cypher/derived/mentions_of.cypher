MATCH (d:Document)-[:NAMES]->(m) WHERE d.id IN $ids
RETURN m.id AS id, d.id AS document, m.type AS type, m.name AS name, m.spellings AS spellings,
  m {.amount, .currency, .date, .precision, .authors, .year, .venue, .doi, .arxiv} AS details,
  COLLECT {
    MATCH (m)<-[:HEAD]-(s)-[:TAIL]->(employer) WHERE m.type = 'PERSON' AND s.type = 'WORKS_AT'
    RETURN employer.name
  } AS employers
