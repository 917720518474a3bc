// Who wrote what
// Each author's documents, the most salient author first, with the line that names them.
// @param author name = "" | Part of a name
// @param limit integer = 1000 | The most rows to give
MATCH (author:Entity {workspace: $workspace})-[wrote:AUTHORED]->(d:Document)
WHERE any(alias IN author.aliases WHERE toLower(alias) CONTAINS toLower($author))
MATCH (c:Citation {id: wrote.citations[0]})
WITH *, author.salience AS salience
RETURN author.name AS author, d.name AS document, d.title AS title, d.date AS date, c.page AS page, c.quote AS quote
ORDER BY salience DESC, author, date, document
LIMIT $limit
// @graph
MATCH (author:Entity {workspace: $workspace})-[wrote:AUTHORED]->(d:Document)
WHERE any(alias IN author.aliases WHERE toLower(alias) CONTAINS toLower($author))
RETURN author, wrote, d ORDER BY author.salience DESC, author.name, d.name
LIMIT $limit
