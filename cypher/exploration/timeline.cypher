// The latest dated documents that name an entity, each with its most salient findings on it. Then its deadlines.
MATCH (e:Entity {id: $id}) WHERE e.workspace = $workspace
CALL (e) {
  MATCH (e)<-[:MENTIONS]-(d:Document) WHERE d.date IS NOT NULL
  WITH d ORDER BY d.date DESC, d.name, d.id LIMIT $most
  RETURN d.date AS date, null AS deadline, d, COLLECT {
    MATCH (d)-[:STATES]->(f)-[:ABOUT]->(e), (f)-[:CITES]->(c)
    WITH c, max(f.salience) AS salience
    RETURN c.id ORDER BY salience DESC, c.id LIMIT $quotes
  } AS citations
  UNION ALL
  MATCH (e)-[r:DEADLINE]->(day:Date)
  MATCH (c:Citation {id: r.citations[0]})
  MATCH (d:Document {id: c.document})
  RETURN day.date AS date, day.name AS deadline, d, r.citations[..$quotes] AS citations LIMIT $most
}
RETURN date, deadline, d.name AS document, d.id AS document_id, citations ORDER BY date DESC, document, deadline
