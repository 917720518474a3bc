// Claims with one source
// The weightiest findings that no other current document bears out or repeats. The documents take turns.
// @param about name = "" | Part of a name or a claim
// @param limit integer = 50 | The most rows to give
WITH COLLECT {
  MATCH (e:Entity {workspace: $workspace})
  WHERE $about <> '' AND any(alias IN e.aliases WHERE toLower(alias) CONTAINS toLower($about)) RETURN e
} AS named
MATCH (d:Document {workspace: $workspace}) WHERE NOT EXISTS { (d)<-[:SUPERSEDES]-() } AND NOT EXISTS { (d)-[:DUPLICATES]->() }
MATCH (d)-[:STATES]->(f:Finding)-[:CITES]->(c:Citation)
WHERE toLower(f.claim) CONTAINS toLower($about) OR EXISTS { (f)-[:ABOUT]->(e) WHERE e IN named }
WITH d, f, c, EXISTS {
  (f)-[:AGREES]-()<-[:STATES]-(other:Document)
  WHERE other.sha256 <> d.sha256 AND NOT EXISTS { (other)<-[:SUPERSEDES]-() }
} AS is_borne_out
ORDER BY f.salience DESC, f.claim, f.id
WITH c.quote AS quote, collect(DISTINCT d) AS stating, max(is_borne_out) AS is_borne_out, collect(f)[0] AS f, collect(c)[0] AS c
WHERE size(stating) = 1 AND NOT is_borne_out
WITH * ORDER BY f.salience DESC, f.claim
WITH stating[0] AS d, collect([f, c]) AS own
UNWIND range(0, size(own) - 1) AS turn
WITH d, turn, own[turn][0] AS f, own[turn][1] AS c
RETURN f.claim AS claim, f.tier AS tier, EXISTS { (f)-[:CONTRADICTS]-() } AS disputed,
  d.name AS document, c.page AS page, c.quote AS quote
ORDER BY f.salience * 0.9 ^ turn DESC, claim, document
LIMIT $limit
