// Saved matrices
// The cells of the review matrices that were saved, each with its first quote. `odd` says why a cell stands out in its column.
// @param name text = "" | Part of a matrix's name
// @param limit integer = 1000 | The most rows to give
MATCH (m:Matrix {workspace: $workspace})-[:HAS_CELL]->(cell:Cell)
WHERE toLower(m.name) CONTAINS toLower($name)
MATCH (d:Document {id: cell.document})
OPTIONAL MATCH (cell)-[:CITES {rank: 0}]->(c:Citation)
RETURN m.name AS matrix, d.name AS document, cell.question AS question, cell.answer AS answer, cell.value AS value,
  cell.confidence AS confidence, cell.odd AS odd, cell.review AS review, c.page AS page, c.quote AS quote
ORDER BY matrix, toLower(document), d.key, cell.position
LIMIT $limit
// @graph
MATCH (m:Matrix {workspace: $workspace})-[has:HAS_CELL]->(cell:Cell)-[reads:READS]->(d:Document)
WHERE toLower(m.name) CONTAINS toLower($name) AND cell.answer IS NOT NULL
RETURN m, has, cell, reads, d ORDER BY m.name, d.key, cell.position
LIMIT $limit
