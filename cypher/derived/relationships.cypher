// Adds the statements of these mentions to the typed relationships, or takes them out.
// A relationship is made anew from the statements that remain, and goes with the last of them.
UNWIND $mentions AS id
MATCH (:Mention {id: id})<-[:HEAD|TAIL]-(s:Statement)
WITH DISTINCT s
MATCH (s)-[:HEAD]->()-[:REFERS_TO*0..1]->(head)
MATCH (s)-[:TAIL]->()-[:REFERS_TO*0..1]->(tail)
WHERE head <> tail AND NOT head:Mention AND NOT tail:Mention
  // Versions of a document share its title, and only the later one can replace the other.
  AND NOT (s.type = 'SUPERSEDES' AND coalesce(head.title = tail.title AND head.date < tail.date, false))
WITH head, tail, s.type AS type, CASE s.type WHEN 'RELATED_TO' THEN s.label END AS label,
  collect(s.id) AS changed
OPTIONAL MATCH (head)-[old]->(tail) WHERE type(old) = type AND coalesce(old.label, '') = coalesce(label, '')
WITH head, tail, type, label, old,
  [id IN coalesce(old.statements, []) WHERE NOT id IN changed] + CASE WHEN $adding THEN changed ELSE [] END AS ids
DELETE old
WITH head, tail, type, label, ids WHERE size(ids) > 0
CALL (ids) {
  UNWIND ids AS id
  MATCH (d)-[:ASSERTS]->(s:Statement {id: id})-[:CITES]->(c)
  WITH d, s, c, coalesce(s.ended, false) OR s.until IS NOT NULL AS has_end ORDER BY s.id, c.id
  RETURN collect(DISTINCT s.id) AS statements, collect(DISTINCT c.id) AS citations,
    max(s.confidence) AS confidence, collect(DISTINCT s.label) AS labels,
    // A message that lies in two folders was sent once.
    count(DISTINCT coalesce(d.message_id, d.sha256)) AS count, min(d.date) AS first, max(d.date) AS last,
    min(s.since) AS since, max(s.until) AS until, max(s.ended) AS ended,
    collect(CASE WHEN has_end THEN {role: toLower(s.label), day: coalesce(s.until, d.date)} END) AS ends,
    collect(CASE WHEN NOT has_end THEN {role: toLower(s.label), day: coalesce(s.since, d.date)} END) AS open
}
// It is over when each role has an end, and is not stated again after that.
WITH *, all(held IN open WHERE any(end IN ends WHERE
  coalesce(held.role = end.role, true) AND coalesce(held.day <= end.day, true)
)) AS is_closed
CREATE (head)-[r:$(type)]->(tail)
SET r = {
  statements: statements, citations: citations, confidence: confidence, label: label,
  roles: CASE WHEN type IN ['WORKS_AT', 'HOLDS_ROLE', 'SENT_TO'] THEN labels END,
  count: count, first_seen: first, last_seen: last,
  since: since, until: CASE WHEN is_closed THEN until END, ended: CASE WHEN is_closed THEN ended END
}
