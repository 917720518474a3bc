// Claims with one source
// The weightiest findings that no other document bears out. Those of replaced documents and of copies are left out.
// @param about text = "" | Part of a name or a claim
// @param limit integer = 50 | The most rows to give
MATCH (f:Finding {workspace: $workspace})
WHERE toLower(f.claim) CONTAINS toLower($about)
  AND NOT EXISTS { (f)-[:AGREES]-(other) WHERE other.document <> f.document }
MATCH (d:Document)-[:STATES]->(f)
WHERE NOT EXISTS { (d)<-[:SUPERSEDES]-() } AND NOT EXISTS { (d)-[:DUPLICATES]->() }
WITH d, f ORDER BY f.salience DESC, f.claim, d.name LIMIT $limit
MATCH (f)-[:CITES]->(c:Citation)
RETURN f.claim AS claim, f.tier AS tier, EXISTS { (f)-[:CONTRADICTS]-() } AS disputed,
  d.name AS document, c.page AS page, c.quote AS quote
ORDER BY f.salience DESC, claim, document
