// Best-supported findings
// Facts that several documents state independently, with the earliest quote and the documents that agree. Copies do not count.
// @param about text = "" | Part of a name or a claim
// @param limit integer = 50 | The most rows to give
MATCH (first:Finding {workspace: $workspace})<-[:AGREES]-(other:Finding)
WHERE other.document <> first.document AND NOT EXISTS { (first)-[:AGREES]->() }
  AND toLower(first.claim) CONTAINS toLower($about)
MATCH (agreeing:Document)-[:STATES]->(other) WHERE NOT EXISTS { (agreeing)-[:DUPLICATES]->() }
WITH first, agreeing ORDER BY agreeing.name
WITH first, collect(DISTINCT agreeing) AS agreeing
MATCH (d:Document)-[:STATES]->(first)-[:CITES]->(c:Citation) WHERE NOT EXISTS { (d)-[:DUPLICATES]->() }
RETURN first.claim AS claim, size(agreeing) + 1 AS sources, EXISTS { (first)-[:CONTRADICTS]-() } AS disputed,
  d.name AS document, c.page AS page, c.quote AS quote, [each IN agreeing | each.name] AS also_in
ORDER BY sources DESC, disputed, first.salience DESC, claim
LIMIT $limit
// @graph
MATCH path = (a:Document {workspace: $workspace})-[:STATES]->(:Finding)-[:AGREES]->(f:Finding)<-[:STATES]-(b:Document)
WHERE toLower(f.claim) CONTAINS toLower($about)
RETURN path ORDER BY f.salience DESC, f.id
LIMIT $limit
