MATCH (d:Document)-[:STATES]->(f:Finding)-[:ABOUT]->(e:Entity)
WHERE d.id IN $documents AND NOT (e:Date OR e:Money OR e:CitedDocument)
MATCH (f)-[:CITES]->(c:Citation)-[:IN]->(p:Passage)
WITH * ORDER BY f.salience DESC, d.date DESC, f.id
WITH e, count(DISTINCT d) AS documents, sum(f.salience) AS weight,
  collect(c {.page, .section, .quote, .start, .end, .boxes, .model_read, passage: p.id, document: d.name, document_id: d.id})[..10] AS evidence
WHERE documents >= $least
RETURN e.name AS name, documents, evidence
ORDER BY documents DESC, weight DESC, name LIMIT $limit
