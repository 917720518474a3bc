// Contracts by party
// Who has signed what, with whom, for how long and under which law. `expires` is the end of the first term.
// @param party name = "" | Part of a name
// @param limit integer = 1000 | The most rows to give
MATCH (party:Entity {workspace: $workspace})-[signed:SIGNED]->(d:Document)
WHERE any(alias IN party.aliases WHERE toLower(alias) CONTAINS toLower($party)) AND NOT EXISTS { (d)-[:AMENDS]->() }
MATCH (c:Citation {id: signed.citations[0]})
RETURN party.name AS party, d.name AS document,
  COLLECT { MATCH (other)-[:SIGNED]->(d) WHERE other <> party RETURN other.name ORDER BY other.name } AS other_parties,
  d.effective AS effective, d.expires AS expires, d.renewal AS renewal, d.governing_law AS governing_law,
  c.page AS page, c.quote AS quote
ORDER BY party, effective, document
LIMIT $limit
// @graph
MATCH (party:Entity {workspace: $workspace})-[:SIGNED]->(d:Document)
WHERE any(alias IN party.aliases WHERE toLower(alias) CONTAINS toLower($party))
MATCH (signer)-[signed:SIGNED]->(d)
RETURN DISTINCT signer, signed, d ORDER BY d.name, signer.name
LIMIT $limit
