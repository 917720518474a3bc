// For each subject and document, the periods for which it gives figures, and how many.
MATCH (f:Finding {workspace: $workspace}) USING INDEX f:Finding(workspace, period_end)
WHERE f.value IS NOT NULL AND f.period_end IS NOT NULL AND f.duration_months IS NOT NULL AND f.tier <> 'SPECULATION'
MATCH (d:Document)-[:STATES]->(f)
RETURN coalesce(f.subject, '') AS subject, d.id AS document, d.name AS name, d.kind = 'filing' AS is_filing,
  f.period_end AS end, f.duration_months AS months, f.line IS NOT NULL AS is_tabled,
  'fiscal' IN f.scope AS is_fiscal, count(*) AS figures
ORDER BY subject, name, document, end, months, is_tabled, is_fiscal
