// Renewals
// Contracts by when they next end, with the last day to give notice. One that renews itself is carried on, term by term.
// @param from date = today | The first day
// @param months integer = 24 | How far to look ahead
// @param limit integer = 1000 | The most rows to give
MATCH (d:Document {workspace: $workspace})
WHERE d.expires IS NOT NULL AND NOT EXISTS { (d)<-[:SUPERSEDES]-() }
WITH d, CASE WHEN d.renewal = 'automatic' AND d.renewal_months > 0 THEN range(0, 600, d.renewal_months) ELSE [0] END AS renewed
WITH d, head([months IN renewed WHERE d.expires + duration({months: months}) >= $from]) AS months
WHERE months IS NOT NULL
WITH d, d.expires + duration({months: coalesce(months, 0)}) AS ends
WHERE ends <= $from + duration({months: $months})
CALL (d) {
  MATCH (d)-[term:STIPULATES]->(c:Citation) WHERE term.name IN ['renewal', 'expires', 'term_months']
  RETURN c ORDER BY term.name = 'renewal' DESC, term.name LIMIT 1
}
RETURN d.name AS document, COLLECT { MATCH (party)-[:SIGNED]->(d) RETURN party.name ORDER BY party.name } AS parties,
  ends, d.renewal AS renewal, d.notice_days AS notice_days,
  CASE WHEN d.notice_days IS NOT NULL THEN ends - duration({days: d.notice_days}) END AS notice_by,
  c.page AS page, c.quote AS quote
ORDER BY coalesce(notice_by, ends), document
LIMIT $limit
