MATCH (p:Passage) WHERE p.id IN $ids
RETURN p.id AS id, COLLECT {
  MATCH (p)-[:MENTIONS]->(e:Entity) WHERE NOT e:Date AND NOT e:Money
  RETURN e {.id, .name, .type} ORDER BY EXISTS { (p)-[:ABOUT]->(e) } DESC, e.name LIMIT $most
} AS entities
