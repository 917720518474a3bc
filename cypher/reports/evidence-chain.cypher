// Evidence chain
// The findings on a matter, oldest first, each with what it does to an earlier one: agree, extend, qualify or contradict. Those that stand alone come last.
// @param about name | Part of a name or a claim
// @param limit integer = 100 | The most rows to give
WITH COLLECT {
  MATCH (e:Entity {workspace: $workspace})
  WHERE $about <> '' AND any(alias IN e.aliases WHERE toLower(alias) CONTAINS toLower($about)) RETURN e
} AS named
MATCH (start:Finding {workspace: $workspace})
WHERE toLower(start.claim) CONTAINS toLower($about) OR EXISTS { (start)-[:ABOUT]->(e) WHERE e IN named }
MATCH (start)-[:AGREES|CONTRADICTS|EXTENDS|QUALIFIES*0..3]-(f:Finding)
WITH DISTINCT f
MATCH (d:Document)-[:STATES]->(f)-[:CITES]->(c:Citation)
OPTIONAL MATCH (f)-[link:AGREES|CONTRADICTS|EXTENDS|QUALIFIES]->(earlier:Finding)<-[:STATES]-(before:Document)
WITH *, EXISTS { (f)-[:AGREES|CONTRADICTS|EXTENDS|QUALIFIES]-() } AS is_linked ORDER BY link.explanation
// A table's row states many figures, and is given once for each document that it bears on.
WITH d, c, type(link) AS link, before.name AS earlier_document, collect(link.explanation)[0] AS explanation,
  min(CASE WHEN is_linked THEN [coalesce(f.subject, ''), coalesce(f.measure, '')] END) AS matter
RETURN d.date AS date, d.name AS document, c.page AS page, c.quote AS quote, link, earlier_document, explanation
ORDER BY matter, coalesce(date, date('0001-01-01')), document, page, c.start, earlier_document
LIMIT $limit
// @graph
MATCH path = (:Document {workspace: $workspace})-[:STATES]->(a:Finding)-[:AGREES|CONTRADICTS|EXTENDS|QUALIFIES]->(b:Finding)<-[:STATES]-(:Document)
WHERE toLower(a.claim + ' ' + b.claim) CONTAINS toLower($about)
RETURN path ORDER BY a.salience + b.salience DESC, a.id, b.id
LIMIT $limit
