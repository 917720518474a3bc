CALL () {
  UNWIND CASE WHEN $ids IS NULL THEN [$workspace] END AS whole MATCH (d:Document {workspace: whole}) RETURN d
  UNION ALL UNWIND $ids AS id MATCH (d:Document {id: id}) RETURN d
}
WITH d WHERE d.sketch IS NOT NULL
RETURN d.id AS id, d.key AS key, d.name AS name, d.title AS title, d.date AS date, coalesce(d.inferred_kind, d.kind) AS kind,
  d.sha256 AS sha256, d.extractor AS extractor, coalesce(d.languages[0], 'en') AS language,
  d.sketch AS sketch, d.runs AS runs, d.rule_share AS rule_share, d.scope_words AS scope_words, d.scope_names AS scope_names
