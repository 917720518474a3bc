// Who cites whom
// Each document's references to others, with the citing sentence. Those within the workspace come first.
// @param document text = "" | Part of the name or title of either document
// @param limit integer = 1000 | The most rows to give
MATCH (d:Document {workspace: $workspace})-[r:REFERENCES]->(cited)
WHERE any(text IN [d.name, d.title, cited.name, cited.title] + coalesce(cited.aliases, []) WHERE toLower(text) CONTAINS toLower($document))
MATCH (c:Citation {id: r.citations[0]})
RETURN d.name AS document, cited.name AS cites, cited:Document AS in_workspace, size(r.citations) AS times,
  c.page AS page, c.quote AS quote
ORDER BY in_workspace DESC, document, cites
LIMIT $limit
// @graph
MATCH (d:Document {workspace: $workspace})-[r:REFERENCES|SUPERSEDES]->(cited:Document)
WHERE any(text IN [d.name, d.title, cited.name, cited.title] + coalesce(cited.aliases, []) WHERE toLower(text) CONTAINS toLower($document))
RETURN d, r, cited ORDER BY size(r.citations) DESC, d.name, cited.name
LIMIT $limit
