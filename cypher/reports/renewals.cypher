// Renewals
// Contracts by when they next end, with the last day to stop a renewal, which may have passed. One that renews itself is carried on, term by term; without a stated length, by its first term or a year.
// @param from date = today | The first day
// @param months integer = 24 | How far to look ahead
// @param limit integer = 1000 | The most rows to give
MATCH (d:Document {workspace: $workspace})
WHERE d.expires IS NOT NULL AND NOT EXISTS { (d)<-[:SUPERSEDES]-() } AND NOT EXISTS { (d)-[:AMENDS]->() }
// A term is counted from the day after the last, so that one which ends with a month goes on doing so.
WITH d, d.expires + duration({days: 1}) AS next,
  CASE WHEN d.renewal_days > 0 THEN duration({days: d.renewal_days})
    ELSE duration({months: toInteger(ceil(coalesce(d.renewal_months, d.term_months, 12)))}) END AS term,
  CASE WHEN d.notice_months > 0 THEN duration({months: d.notice_months}) ELSE duration({days: coalesce(d.notice_days, 0)}) END AS notice
WITH d, notice, head([
  turn IN range(0, CASE d.renewal WHEN 'automatic' THEN 600 ELSE 0 END) WHERE next + term * turn > $from | next + term * turn
]) AS next
WITH d, next - duration({days: 1}) AS ends, notice
WITH *, CASE WHEN d.notice_business_days > 0
  THEN [back IN range(1, 2 * d.notice_business_days + 2) WHERE (ends - duration({days: back})).dayOfWeek <= 5 | ends - duration({days: back})][d.notice_business_days - 1]
  ELSE ends + duration({days: 1}) - notice - duration({days: 1}) END AS notice_by
WHERE ends <= $from + duration({months: $months})
CALL (d) {
  MATCH (d)-[term:STIPULATES]->(c:Citation) WHERE term.name IN ['renewal', 'expires', 'term_months'] OR (term.name = 'notice_days' AND c.document <> d.id)
  RETURN c ORDER BY c.document <> d.id DESC, term.name = 'renewal' DESC, term.name LIMIT 1
}
RETURN d.name AS document, COLLECT { MATCH (party)-[:SIGNED]->(d) RETURN party.name ORDER BY party.name } AS parties,
  ends, d.renewal AS renewal, d.notice_days AS notice_days,
  CASE WHEN d.notice_days IS NOT NULL AND d.renewal = 'automatic' THEN notice_by END AS notice_by,
  CASE WHEN d.notice_business_days > 0 THEN 'business' WHEN d.notice_days > 0 THEN 'calendar' END AS days_counted,
  c.page AS page, c.quote AS quote,
  COLLECT { MATCH (amendment)-[:AMENDS]->(d) RETURN amendment.name ORDER BY amendment.date, amendment.name } AS amended_by
ORDER BY coalesce(notice_by, ends), document
LIMIT $limit
