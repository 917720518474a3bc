// The dates from $first to $last: those that documents name, and those of the documents themselves.
CALL () {
  MATCH (n:Entity {workspace: $workspace}) WHERE n:Date AND $first <= n.date
  // A year or a month counts only if all of it lies within.
  WITH n, CASE n.precision WHEN 'year' THEN 'P1Y-1D' WHEN 'quarter' THEN 'P3M-1D' WHEN 'month' THEN 'P1M-1D' ELSE 'P0D' END AS rest
  WHERE n.date + duration(rest) <= $last
  RETURN n.id AS id
  UNION
  MATCH (d:Document {workspace: $workspace})
  UNWIND [d.date, d.effective, d.expires] AS day
  WITH day WHERE $first <= day <= $last
  RETURN 'value:' + toString(day) AS id
}
RETURN id LIMIT $limit
