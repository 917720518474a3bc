// The weightiest links of each type within these documents, or those of these findings.
MATCH (d:Document)-[:STATES]->(later:Finding)-[link:AGREES|CONTRADICTS|EXTENDS|QUALIFIES]->(earlier:Finding)
WHERE d.id IN $documents AND earlier.document IN $documents
  AND ($findings IS NULL OR later.id IN $findings OR earlier.id IN $findings)
WITH later, link, earlier ORDER BY later.salience + earlier.salience DESC, later.id, earlier.id
WITH type(link) AS type, collect([later.id, earlier.id])[..$limit] AS pairs
UNWIND pairs AS pair
RETURN pair[0] AS later, pair[1] AS earlier
