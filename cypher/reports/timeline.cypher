// Timeline
// The documents, and the dated events that they state, in order of time.
// @param about text = "" | Part of a name, a title or a claim
// @param from date = 1000-01-01 | The first day
// @param until date = 9999-12-31 | The last day
// @param limit integer = 200 | The most rows to give
CALL () {
  MATCH (d:Document {workspace: $workspace})
  WHERE $from <= d.date <= $until AND toLower(d.title) CONTAINS toLower($about)
  RETURN d.date AS date, 'document' AS kind, d.title AS event, d, null AS f
  UNION ALL
  MATCH (day:Date {workspace: $workspace})<-[:ABOUT]-(f:Finding)<-[:STATES]-(d:Document)
  WHERE $from <= day.date <= $until AND day.precision IN ['day', 'month'] AND toLower(f.claim) CONTAINS toLower($about)
  WITH DISTINCT day.date AS date, f.claim AS event, d, f ORDER BY f.salience DESC, f.id
  RETURN date, 'event' AS kind, event, d, collect(f)[0] AS f
}
WITH * ORDER BY date, kind, d.name, event LIMIT $limit
OPTIONAL MATCH (f)-[:CITES]->(c:Citation)
RETURN date, kind, event, d.name AS document, c.page AS page, c.quote AS quote
ORDER BY date, kind, document, event
