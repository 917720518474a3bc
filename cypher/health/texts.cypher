MATCH (d:Document) WHERE d.id IN $ids
RETURN d.id AS id,
  COLLECT {
    MATCH (d)-[:CONTAINS]->(p:Passage)
    RETURN p {.id, .text, .page, .section, .sentence_starts, empty_sections: coalesce(p.empty_sections, [])}
    ORDER BY p.position
  } AS passages,
  COUNT { MATCH (d)-[:NAMES]->(m) WHERE m.type <> 'CONCEPT' UNWIND m.passages AS passage RETURN passage } AS names
