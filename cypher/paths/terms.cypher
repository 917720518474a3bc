// Documents and the value of one of their properties, such as `date` or `expires`, from either side.
CALL () {
  MATCH (d:Document) WHERE $forward AND d.id IN $ids RETURN d
  UNION MATCH (d:Document {workspace: $workspace}) WHERE NOT $forward RETURN d
}
// Notice is given as it was written, since three months are not always 90 days.
WITH d, 'value:' + CASE
  WHEN $label <> 'notice_days' THEN toString(d[$label])
  WHEN d.notice_business_days IS NOT NULL THEN toString(d.notice_days) + ' business days'
  WHEN d.notice_months IS NULL THEN toString(d.notice_days) + CASE d.notice_days WHEN 1 THEN ' day' ELSE ' days' END
  ELSE toString(d.notice_months) + CASE d.notice_months WHEN 1 THEN ' month' ELSE ' months' END
END AS value
WHERE value IS NOT NULL AND ($forward OR value IN $ids) AND ($documents IS NULL OR d.id IN $documents)
MATCH (d)-[:CONTAINS]->(opening:Passage {position: 0})
OPTIONAL MATCH (d)-[:STIPULATES {name: $label}]->(c)-[:IN]->(p)
RETURN CASE WHEN $forward THEN d.id ELSE value END AS from, CASE WHEN $forward THEN value ELSE d.id END AS to,
  coalesce(p.id, opening.id) AS passage, c.start AS start, c.end AS end, d.date AS date
ORDER BY from, to
