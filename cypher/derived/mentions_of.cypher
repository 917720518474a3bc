MATCH (d:Document)-[:NAMES]->(m) WHERE d.id IN $ids
RETURN m.id AS id, m.type AS type, m.name AS name, m.spellings AS spellings,
  m {.amount, .currency, .date, .precision} AS value
