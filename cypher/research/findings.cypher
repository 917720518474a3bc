MATCH (d:Document {id: $id})-[:STATES]->(f:Finding)-[:CITES]->(c:Citation)-[:IN]->(p:Passage)
WITH d, f, c, p, CASE WHEN $language <> 'en' OR p.language <> 'en' THEN p.multilingual_embedding END AS foreign
RETURN f.id AS id, f.claim AS claim, f.tier AS tier, f.salience AS salience,
  2 * coalesce(vector.similarity.cosine(foreign, $multilingual), vector.similarity.cosine(p.embedding, $vector)) - 1 AS cosine,
  {measure: f.label, value: f.written, period_end: f.period_end, months: f.duration_months} AS data,
  c {.page, .section, .quote, .start, .end, .boxes, .model_read, passage: p.id, document: d.name, document_id: d.id} AS evidence
ORDER BY p.position, c.start, f.id
