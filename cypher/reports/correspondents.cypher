// Who writes to whom
// Each pair of people who have exchanged mail, the busiest first, with the messages each way and the latest of them.
// @param person name = "" | Part of a name or an address
// @param limit integer = 1000 | The most rows to give
MATCH (a:Person {workspace: $workspace})-[r:CORRESPONDS_WITH]-(b:Person)
WHERE any(name IN a.aliases + coalesce(a.addresses, []) WHERE toLower(name) CONTAINS toLower($person))
WITH a, b, sum(CASE WHEN startNode(r) = a THEN r.count ELSE 0 END) AS sent, sum(r.count) AS messages,
  min(r.first_seen) AS first, max(r.last_seen) AS last, collect(r.citations) AS cited
// A pair that is found from both ends is given once, from the one who wrote more.
WITH * ORDER BY sent DESC, a.name, a.id
WITH CASE WHEN a.id < b.id THEN a.id + b.id ELSE b.id + a.id END AS pair,
  collect({a: a, b: b, sent: sent, messages: messages, first: first, last: last, cited: cited})[0] AS row
CALL (row) {
  UNWIND row.cited AS ids
  UNWIND ids AS id
  MATCH (c:Citation {id: id})
  MATCH (d:Document {id: c.document})
  RETURN c, d ORDER BY coalesce(d.date, date('0001-01-01')) DESC, d.key, c.id LIMIT 1
}
RETURN row.a.name AS person, row.b.name AS correspondent, row.messages AS messages, row.sent AS sent,
  row.messages - row.sent AS received, row.first AS first, row.last AS last, d.name AS document, c.page AS page, c.quote AS quote
ORDER BY messages DESC, person, correspondent
LIMIT $limit
// @graph
MATCH (a:Person {workspace: $workspace})-[r:CORRESPONDS_WITH]->(b:Person)
WHERE any(
  name IN a.aliases + b.aliases + coalesce(a.addresses, []) + coalesce(b.addresses, []) WHERE toLower(name) CONTAINS toLower($person)
)
RETURN a, r, b ORDER BY r.count DESC, a.name, b.name
LIMIT $limit
