// Timeline
// The documents, and the dated events that they state, in order of time. What is due in a month stands at its end.
// @param about name = "" | Part of a name, a title or a claim
// @param from date = 1000-01-01 | The first day
// @param until date = 9999-12-31 | The last day
// @param limit integer = 200 | The most rows to give
WITH COLLECT {
  MATCH (e:Entity {workspace: $workspace})
  WHERE $about <> '' AND any(alias IN e.aliases WHERE toLower(alias) CONTAINS toLower($about)) RETURN e
} AS named
CALL (named) {
  MATCH (d:Document {workspace: $workspace})
  WHERE toLower(d.title) CONTAINS toLower($about) OR EXISTS { (d)-[:MENTIONS]->(e) WHERE e IN named }
  RETURN d.date AS date, 'document' AS kind, d.title AS event, d, null AS f
  UNION ALL
  MATCH (day:Date {workspace: $workspace})<-[:ABOUT]-(f:Finding)<-[:STATES]-(d:Document)
  WHERE day.precision IN ['day', 'month']
    AND (toLower(f.claim) CONTAINS toLower($about) OR EXISTS { (f)-[:ABOUT]->(e) WHERE e IN named })
  WITH *, day.precision = 'month' AND ([f.due_by.year, f.due_by.month] = [day.date.year, day.date.month] OR EXISTS {
    MATCH (day)<-[due:DEADLINE]-(), (f)-[:CITES]->(c) WHERE c.id IN due.citations
  }) AS is_due_in_it
  WITH d, f, CASE WHEN is_due_in_it THEN day.date + duration({months: 1}) - duration({days: 1}) ELSE day.date END AS date
  // What several documents say in the same words is given once, from the first that is current.
  ORDER BY EXISTS { (d)<-[:SUPERSEDES]-() }, d.date, d.key, f.id
  WITH date, f.claim AS event, collect(d)[0] AS d, collect(f)[0] AS f
  RETURN date, 'event' AS kind, event, d, f
}
WITH * WHERE $from <= date <= $until
OPTIONAL MATCH (f)-[:CITES]->(c:Citation)
RETURN date, kind, event, d.name AS document, c.page AS page, c.quote AS quote
ORDER BY date, kind, document, event
LIMIT $limit
