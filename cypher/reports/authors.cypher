// Who wrote what
// Each author's documents, with the line that names them.
// @param author text = "" | Part of a name
// @param limit integer = 1000 | The most rows to give
MATCH (author:Entity {workspace: $workspace})-[wrote:AUTHORED]->(d:Document)
WHERE any(alias IN author.aliases WHERE toLower(alias) CONTAINS toLower($author))
MATCH (c:Citation {id: wrote.citations[0]})
RETURN author.name AS author, d.name AS document, d.title AS title, d.date AS date, c.page AS page, c.quote AS quote
ORDER BY author, date, document
LIMIT $limit
// @graph
MATCH (author:Entity {workspace: $workspace})-[wrote:AUTHORED]->(d:Document)
WHERE any(alias IN author.aliases WHERE toLower(alias) CONTAINS toLower($author))
RETURN author, wrote, d ORDER BY author.name, d.name
LIMIT $limit
