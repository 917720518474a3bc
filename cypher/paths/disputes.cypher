// Every contradiction, from the earlier document to the later or both ways, with the words of its matter.
MATCH (later:Finding {workspace: $workspace})-[:CONTRADICTS]->(earlier)
UNWIND CASE WHEN $both_sides THEN [[earlier, later], [later, earlier]] ELSE [[earlier, later]] END AS pair
WITH pair[0] AS f, pair[1] AS g
WHERE $documents IS NULL OR g.document IN $documents
UNWIND [g, f] AS finding
MATCH (finding)-[:CITES]->(c)-[:IN]->(p)
RETURN f.document AS from, g.document AS to, p.id AS passage, c.start AS start, c.end AS end,
  reduce(text = '', each IN [f, g] | text + ' ' + each.claim + ' ' + coalesce(each.label, '')) AS matter
ORDER BY from, to, g.id, f.id, finding = f
