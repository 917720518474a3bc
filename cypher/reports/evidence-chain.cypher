// Evidence chain
// The findings on a matter, oldest first, each with what it does to an earlier one: agree, extend, qualify or contradict.
// @param about text | Part of a name or a claim
// @param limit integer = 100 | The most rows to give
MATCH (start:Finding {workspace: $workspace})
WHERE toLower(start.claim) CONTAINS toLower($about) AND EXISTS { (start)-[:AGREES|CONTRADICTS|EXTENDS|QUALIFIES]-() }
WITH start ORDER BY start.salience DESC, start.id LIMIT $limit
MATCH (start)-[:AGREES|CONTRADICTS|EXTENDS|QUALIFIES*0..3]-(f:Finding)
WITH DISTINCT f
MATCH (d:Document)-[:STATES]->(f)-[:CITES]->(c:Citation)
OPTIONAL MATCH (f)-[link:AGREES|CONTRADICTS|EXTENDS|QUALIFIES]->(earlier:Finding)<-[:STATES]-(before:Document)
RETURN d.date AS date, d.name AS document, c.page AS page, c.quote AS quote,
  type(link) AS link, before.name AS earlier_document, link.explanation AS explanation
ORDER BY f.subject, f.measure, coalesce(date, date('0001-01-01')), document, page, c.start, earlier_document
LIMIT $limit
// @graph
MATCH path = (:Document {workspace: $workspace})-[:STATES]->(a:Finding)-[:AGREES|CONTRADICTS|EXTENDS|QUALIFIES]->(b:Finding)<-[:STATES]-(:Document)
WHERE toLower(a.claim + ' ' + b.claim) CONTAINS toLower($about)
RETURN path ORDER BY a.salience + b.salience DESC, a.id, b.id
LIMIT $limit
