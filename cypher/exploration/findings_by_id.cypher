MATCH (d:Document)-[:STATES]->(f:Finding)-[:CITES]->(c)-[:IN]->(p)
USING INDEX f:Finding(id)
WHERE f.id IN $ids AND f.workspace = $workspace
RETURN f.id AS id, f.claim AS claim, f.tier AS tier, f.salience AS salience,
  EXISTS { (f)-[:CONTRADICTS]-() } AS is_disputed,
  COLLECT { MATCH (f)-[:ABOUT]->(e) RETURN e {.id, .name, .type} ORDER BY e.name, e.id } AS about,
  c {.page, .section, .quote, .start, .end, .boxes, .model_read,
    passage: p.id, document: d.name, document_id: d.id} AS evidence
