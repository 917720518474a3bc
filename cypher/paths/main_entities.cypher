// The most salient entities, each with the most salient thing that is said of it.
MATCH (d:Document {workspace: $workspace})-[:MENTIONS]->(e:Entity)
WHERE e.type IN $types AND ($documents IS NULL OR d.id IN $documents)
WITH e, count(d) AS documents ORDER BY CASE WHEN $documents IS NULL THEN e.salience ELSE documents END DESC, e.name LIMIT $limit * 2
CALL (e) {
  MATCH (e)<-[:ABOUT]-(f:Finding)-[:CITES]->(c)-[:IN]->(p) WHERE $documents IS NULL OR f.document IN $documents
  WITH f, c, p ORDER BY NOT coalesce(f.subject IN e.aliases, false), f.salience DESC, f.claim, p.id
  RETURN count(DISTINCT f.document) AS discussing, collect({passage: p.id, start: c.start, end: c.end})[..3] AS places
}
WITH e, documents, discussing, CASE WHEN discussing > 0 THEN places ELSE COLLECT {
  MATCH (e)<-[:REFERS_TO]-(m) WHERE size(m.passages) > 0 AND ($documents IS NULL OR m.document IN $documents)
  RETURN {passage: m.passages[0], spellings: m.spellings} ORDER BY m.id LIMIT 1
} END AS places
RETURN e.name AS name, documents, places
ORDER BY documents + discussing DESC, name LIMIT $limit
