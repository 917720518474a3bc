MATCH (d:Document)-[:NAMES]->(m) WHERE d.id IN $ids
RETURN m.id AS id, d.id AS document, m.type AS type, m.name AS name, m.spellings AS spellings,
  coalesce(m.doubt, 0) AS doubt,
  m {.amount, .currency, .date, .precision, .authors, .year, .venue, .doi, .arxiv} AS details,
  COLLECT {
    MATCH (m)<-[:HEAD]-(s)-[:TAIL]->(employer) WHERE m.type = 'PERSON' AND s.type = 'WORKS_AT'
    RETURN {name: employer.name, is_former: coalesce(s.ended, false) OR s.until IS NOT NULL}
  } AS employers
