// The dated documents that name an entity, each with its most salient findings on it,
// the dated events in which it has a part, its deadlines, and the days on which its relationships begin and end.
MATCH (e:Entity {id: $id}) WHERE e.workspace = $workspace
CALL (e) {
  MATCH (e)<-[:MENTIONS]-(d:Document) WHERE d.date IS NOT NULL
  RETURN d.date AS date, null AS deadline, null AS change, null AS event, d, COLLECT {
    MATCH (d)-[:STATES]->(f)-[:ABOUT]->(e), (f)-[:CITES]->(c)
    WITH c, max(f.salience) AS salience
    RETURN c.id ORDER BY salience DESC, c.id LIMIT $quotes
  } AS citations
  UNION ALL
  // Figures by period are no events, and what dates a relationship is given below.
  MATCH (e)<-[:ABOUT]-(f:Finding)-[:ABOUT]->(day:Date), (d:Document)-[:STATES]->(f)-[:CITES]->(c)
  WHERE day <> e AND day.precision IN ['day', 'month'] AND f.period_end IS NULL AND NOT EXISTS { (d)<-[:SUPERSEDES]-() }
    AND NOT EXISTS { (c)<-[:CITES]-(s:Statement) WHERE s.type = 'DEADLINE' OR coalesce(s.since, s.until) IS NOT NULL }
  WITH * ORDER BY d.date, d.key, c.id
  WITH day, c.quote AS quote, collect(d)[0] AS d, collect(c.id)[..1] AS citations, max(f.due_by) AS due
  WITH *, due.year = day.date.year AND due.month = day.date.month AS is_due
  RETURN CASE WHEN is_due THEN due ELSE day.date END AS date, CASE WHEN is_due THEN day.name END AS deadline,
    null AS change, CASE WHEN is_due THEN null ELSE day.name END AS event, d, citations
  UNION ALL
  MATCH (e)-[r:DEADLINE]->(day:Date)
  MATCH (c:Citation {id: r.citations[0]})
  MATCH (d:Document {id: c.document})
  // What is due in a month, quarter or year is due at its end.
  WITH *, CASE day.precision WHEN 'month' THEN 1 WHEN 'quarter' THEN 3 WHEN 'year' THEN 12 END AS months
  RETURN CASE WHEN months IS NULL THEN day.date ELSE day.date + duration({months: months}) - duration({days: 1}) END AS date,
    day.name AS deadline, null AS change, null AS event, d, r.citations[..$quotes] AS citations
  UNION ALL
  MATCH (e)-[r:WORKS_AT|HOLDS_ROLE|REPORTS_TO|PART_OF|LOCATED_IN|RELATED_TO]-()
  UNWIND r.statements AS id
  MATCH (d)-[:ASSERTS]->(s:Statement {id: id})
  UNWIND [{word: 'Begins', day: s.since}, {word: 'Ends', day: s.until}] AS turn
  WITH * WHERE turn.day IS NOT NULL
  RETURN turn.day AS date, null AS deadline,
    turn.word + ': ' + startNode(r).name + CASE type(r)
      WHEN 'HOLDS_ROLE' THEN ' as ' + s.label
      WHEN 'WORKS_AT' THEN ' at ' + endNode(r).name + coalesce(' as ' + s.label, '')
      ELSE ' ' + coalesce(s.label, toLower(replace(type(r), '_', ' '))) + ' ' + endNode(r).name
    END AS change, null AS event, d, COLLECT { MATCH (s)-[:CITES]->(c) RETURN c.id ORDER BY c.id LIMIT $quotes } AS citations
}
WITH * ORDER BY date DESC, d.name, d.id, deadline, change, citations
WITH collect({date: date, deadline: deadline, change: change, event: event,
  document: d.name, document_id: d.id, citations: citations}) AS found
RETURN size(found) AS total, found[$offset..$end] AS items
