// Best-supported findings
// Facts that several documents state, with the earliest quote and the documents that agree. Copies and replaced versions do not count.
// @param about name = "" | Part of a name or a claim
// @param limit integer = 50 | The most rows to give
WITH COLLECT {
  MATCH (e:Entity {workspace: $workspace})
  WHERE $about <> '' AND any(alias IN e.aliases WHERE toLower(alias) CONTAINS toLower($about)) RETURN e
} AS named
MATCH (first:Finding {workspace: $workspace})<-[:AGREES]-(other:Finding)
WHERE other.document <> first.document AND NOT EXISTS { (first)-[:AGREES]->() }
  AND (toLower(first.claim) CONTAINS toLower($about) OR EXISTS { (first)-[:ABOUT]->(e) WHERE e IN named })
UNWIND [first, other] AS f
MATCH (d:Document)-[:STATES]->(f)-[:CITES]->(c:Citation)
WHERE NOT EXISTS { (d)-[:DUPLICATES]->() } AND NOT EXISTS { (d)<-[:SUPERSEDES]-() }
WITH * ORDER BY f <> first, d.name, f.id
WITH first, collect(DISTINCT d) AS sources, collect(f)[0] AS f, collect(c)[0] AS c WHERE size(sources) > 1
// A table's row states many figures, and is given once.
WITH * ORDER BY size(sources) DESC, f.salience DESC, f.claim
WITH sources[0] AS d, c.page AS page, c.quote AS quote, collect(f)[0] AS f, collect(sources)[0] AS stating
RETURN f.claim AS claim, size(stating) AS sources, EXISTS { (f)-[:CONTRADICTS]-() } AS disputed,
  d.name AS document, page, quote, [each IN stating[1..] | each.name] AS also_in
ORDER BY f.salience * sources DESC, disputed, claim
LIMIT $limit
// @graph
MATCH path = (a:Document {workspace: $workspace})-[:STATES]->(:Finding)-[:AGREES]->(f:Finding)<-[:STATES]-(b:Document)
WHERE toLower(f.claim) CONTAINS toLower($about)
RETURN path ORDER BY f.salience DESC, f.id
LIMIT $limit
