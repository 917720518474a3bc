// Superseded, but still cited
// Current documents that refer to one that has been replaced. A successor's own references are left out, and so is a name that the new version has too.
// @param limit integer = 1000 | The most rows to give
MATCH (d:Document {workspace: $workspace})-[r:REFERENCES]->(old)<-[:SUPERSEDES]-(new)
WHERE NOT EXISTS { (d)-[:SUPERSEDES*1..5]->(old) } AND NOT EXISTS { (d)<-[:SUPERSEDES]-() }
  AND NOT EXISTS { (d)-[same:REFERENCES]->()-[:SUPERSEDES*1..5]->(old) WHERE same.citations = r.citations }
WITH d, r, old, new ORDER BY new.name
WITH d, r, old, collect(new.name) AS replaced_by
MATCH (c:Citation {id: r.citations[0]})
RETURN d.name AS document, old.name AS cites, replaced_by, c.page AS page, c.quote AS quote
ORDER BY document, cites
LIMIT $limit
// @graph
MATCH path = (d:Document {workspace: $workspace})-[r:REFERENCES]->(old)<-[:SUPERSEDES]-()
WHERE NOT EXISTS { (d)-[:SUPERSEDES*1..5]->(old) } AND NOT EXISTS { (d)<-[:SUPERSEDES]-() }
  AND NOT EXISTS { (d)-[same:REFERENCES]->()-[:SUPERSEDES*1..5]->(old) WHERE same.citations = r.citations }
RETURN path ORDER BY d.name, old.name
LIMIT $limit
