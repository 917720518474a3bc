// Coming deadlines
// What falls due: the deadlines of projects and documents, and the contracts that end, renew or need notice. Replaced documents are left out, and amendments change their contracts.
// @param from date = today | The first day
// @param days integer = 90 | How far to look ahead
// @param limit integer = 1000 | The most rows to give
CALL () {
  MATCH (subject)-[r:DEADLINE]->(day:Date {workspace: $workspace})
  UNWIND r.citations AS id
  MATCH (c:Citation {id: id})
  MATCH (d:Document {id: c.document})
  // A contract's end is listed below, as it is in force.
  WHERE NOT EXISTS { (d)-[:STIPULATES|ONCE_STIPULATED {name: 'expires'}]->(c) WHERE subject = d }
    AND NOT EXISTS { (d)-[:AMENDS]->() WHERE subject = d }
  // What is due in a month, quarter or year is due at its end.
  WITH *, CASE day.precision WHEN 'month' THEN 1 WHEN 'quarter' THEN 3 WHEN 'year' THEN 12 END AS months
  RETURN d, c, subject, 'deadline' AS what,
    CASE WHEN months IS NULL THEN day.date ELSE day.date + duration({months: months}) - duration({days: 1}) END AS due
  UNION
  MATCH (d:Document {workspace: $workspace}) WHERE d.expires IS NOT NULL AND NOT EXISTS { (d)-[:AMENDS]->() }
  // A term is counted from the day after the last, so that one which ends with a month goes on doing so.
  WITH d, d.expires + duration({days: 1}) AS next,
    CASE WHEN d.renewal_days > 0 THEN duration({days: d.renewal_days})
      ELSE duration({months: toInteger(ceil(coalesce(d.renewal_months, d.term_months, 12)))}) END AS term,
    CASE WHEN d.notice_months > 0 THEN duration({months: d.notice_months}) ELSE duration({days: coalesce(d.notice_days, 0)}) END AS notice
  WITH *, coalesce(d.renewal = 'automatic', false) AS renews
  UNWIND [turn IN range(0, CASE WHEN renews THEN 600 ELSE 0 END) WHERE next + term * turn > $from][..2] AS turn
  WITH d, renews, next + term * turn - duration({days: 1}) AS ends, notice
  WITH *, CASE WHEN d.notice_business_days > 0
    THEN [back IN range(1, 2 * d.notice_business_days + 2) WHERE (ends - duration({days: back})).dayOfWeek <= 5 | ends - duration({days: back})][d.notice_business_days - 1]
    ELSE ends + duration({days: 1}) - notice - duration({days: 1}) END AS notice_by
  UNWIND [
    {what: CASE WHEN renews THEN 'renewal' ELSE 'expiry' END, due: ends, terms: ['renewal', 'expires', 'term_months']},
    {what: 'notice', due: CASE WHEN renews AND d.notice_days > 0 THEN notice_by END, terms: ['notice_days', 'renewal']}
  ] AS date
  RETURN d, head(COLLECT {
    MATCH (d)-[term:STIPULATES]->(c) WHERE term.name IN date.terms
    RETURN c ORDER BY term.name = 'renewal' AND date.what = 'renewal' DESC, term.name
  }) AS c, d AS subject, date.what AS what, date.due AS due
}
WITH * WHERE $from <= due <= $from + duration({days: $days}) AND NOT EXISTS { (d)<-[:SUPERSEDES]-() }
OPTIONAL MATCH (source:Document {id: c.document})
RETURN due, what, CASE WHEN subject:Document THEN coalesce(subject.title, subject.name) ELSE subject.name END AS subject,
  coalesce(source.name, d.name) AS document, c.page AS page, c.quote AS quote, d.id AS document_id,
  CASE WHEN subject:Document THEN COLLECT { MATCH (d)-[:SIGNED|ABOUT]-(e:Entity) RETURN DISTINCT e.id ORDER BY e.id } ELSE [subject.id] END AS entity_ids
ORDER BY due, subject, what, coalesce(d.date, date('0001-01-01')) DESC, document, quote
LIMIT $limit
