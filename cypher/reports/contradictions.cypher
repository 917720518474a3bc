// Contradictions
// Where two sources disagree, with both quotes, the earlier first. A conflict with a replaced version is marked as a change.
// @param about name = "" | Part of a name or a claim
// @param limit integer = 100 | The most rows to give
MATCH (later:Finding {workspace: $workspace})-[link:CONTRADICTS]->(earlier:Finding)
WHERE toLower(link.explanation + ' ' + later.claim + ' ' + earlier.claim) CONTAINS toLower($about)
  OR EXISTS { (later)-[:ABOUT]->(e) WHERE any(alias IN e.aliases WHERE toLower(alias) CONTAINS toLower($about)) }
MATCH (d:Document)-[:STATES]->(earlier)-[:CITES]->(c:Citation)
MATCH (other:Document)-[:STATES]->(later)-[:CITES]->(other_citation:Citation)
WITH *, EXISTS { (d)<-[:SUPERSEDES]-(:Document) } OR EXISTS { (other)<-[:SUPERSEDES]-(:Document) } AS is_change
RETURN link.explanation AS explanation,
  d.name AS document, c.page AS page, c.quote AS quote,
  other.name AS other_document, other_citation.page AS other_page, other_citation.quote AS other_quote,
  link.confidence AS confidence, is_change
ORDER BY is_change, confidence * (later.salience + earlier.salience) DESC, explanation, document, other_document
LIMIT $limit
// @graph
MATCH path = (:Document {workspace: $workspace})-[:STATES]->(later:Finding)-[link:CONTRADICTS]->(earlier:Finding)<-[:STATES]-(:Document)
WHERE toLower(link.explanation + ' ' + later.claim + ' ' + earlier.claim) CONTAINS toLower($about)
  OR EXISTS { (later)-[:ABOUT]->(e) WHERE any(alias IN e.aliases WHERE toLower(alias) CONTAINS toLower($about)) }
RETURN path ORDER BY link.confidence * (later.salience + earlier.salience) DESC, later.id, earlier.id
LIMIT $limit
