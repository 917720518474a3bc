// The most salient findings of a document, in the order in which it states them.
MATCH (:Document {id: $document})-[:STATES]->(f:Finding)-[:CITES]->(c:Citation)-[:IN]->(p:Passage)
WHERE $section IS NULL OR toLower(p.section) CONTAINS toLower($section)
WITH c, p, max(f.salience) AS salience ORDER BY salience DESC, c.id LIMIT $most
RETURN p.id AS passage, c.start AS start, c.end AS end ORDER BY p.position, c.start
