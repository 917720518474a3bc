// These figures with their quotes, from the earliest document to the latest.
MATCH (d:Document)-[:STATES]->(f:Finding)-[:CITES]->(c)-[:IN]->(p) WHERE f.id IN $ids
RETURN f.id AS id, f.value AS value, f.tolerance AS tolerance, f.written AS written, f.period_end AS end,
  f.duration_months AS months, 'fiscal' IN f.scope AS is_fiscal, {
    document: d.name, document_id: d.id, page: c.page, section: c.section, quote: c.quote,
    passage: p.id, start: c.start, end: c.end
  } AS evidence
ORDER BY NOT EXISTS { (:Document)-[:SUPERSEDES]->(d) }, coalesce(d.date, date('0001-01-01')), d.key, p.position, c.start, id
