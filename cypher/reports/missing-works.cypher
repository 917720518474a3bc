// Most-cited works that we lack
// What the current documents refer to, but the workspace does not hold, with one of the citing sentences.
// @param limit integer = 50 | The most rows to give
MATCH (d:Document {workspace: $workspace})-[r:REFERENCES]->(work:CitedDocument)
WHERE NOT EXISTS { (d)<-[:SUPERSEDES]-() } AND NOT EXISTS { (d)-[:DUPLICATES]->() }
WITH * ORDER BY d.name
WITH work, work.salience AS salience, collect(d.name) AS citing, collect(r.citations[0])[0] AS first
MATCH (c:Citation {id: first})
RETURN work.name AS work, size(citing) AS cited_by, citing[0] AS document, c.page AS page, c.quote AS quote,
  citing[1..] AS also_in
ORDER BY cited_by DESC, salience DESC, work
LIMIT $limit
// @graph
MATCH (work:CitedDocument {workspace: $workspace})
WITH work ORDER BY COUNT { (work)<-[:REFERENCES]-() } DESC, work.name LIMIT $limit
MATCH (d:Document)-[r:REFERENCES]->(work)
RETURN d, r, work
