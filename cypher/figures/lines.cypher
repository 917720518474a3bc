// What these documents give figures for, of these subjects: the lines of tables, and the measures of sentences.
UNWIND $documents AS id
MATCH (d:Document {id: id})-[:STATES]->(f:Finding)-[:CITES]->(c)
WHERE coalesce(f.subject, '') IN $subjects AND f.tier <> 'SPECULATION'
  AND f.value IS NOT NULL AND f.period_end IS NOT NULL AND f.duration_months IS NOT NULL
  AND f.bound IS NULL AND f.modality IS NULL AND NOT f.negated
  // In a long document, a sentence's "sales" may be those of the segment in its heading.
  AND (f.line IS NOT NULL OR all(term IN f.scope WHERE term = 'fiscal'))
RETURN coalesce(f.line, f.label) AS text, f.line IS NOT NULL AS is_tabled, f.unit AS unit,
  count(DISTINCT d) AS documents, coalesce(min(c.page), 0) AS first_page, max(abs(f.value)) AS largest,
  collect(f.id) AS findings
ORDER BY text, unit, is_tabled
