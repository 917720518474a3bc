// A cell whose documents have changed since it was worked out is left out.
MATCH (m:Matrix {id: $id})
UNWIND $cells AS row
WITH m, row, COLLECT { UNWIND row.sources AS source MATCH (d:Document {id: source.id}) WHERE d.sha256 = source.sha256 RETURN d } AS documents
WHERE size(documents) = size(row.sources)
CREATE (m)-[:HAS_CELL]->(cell:Cell) SET cell = row.properties, cell.workspace = $workspace
FOREACH (d IN documents | CREATE (cell)-[:READS]->(d))
WITH cell, row
UNWIND range(0, size(row.quotes) - 1) AS rank
MATCH (p:Passage {id: row.quotes[rank].passage})
CREATE (cell)-[:CITES {rank: rank}]->(c:Citation)-[:IN]->(p)
SET c = row.quotes[rank].citation, c.workspace = $workspace, c.document = p.document
