// What these documents refer to most, and is not among them.
MATCH (citing:Document)-[r:REFERENCES]->(work)
WHERE citing.id IN $documents AND NOT work.id IN $documents
WITH work, r ORDER BY citing.date DESC, citing.id
WITH work, count(r) AS documents, sum(size(r.citations)) AS times, collect(r.citations[0])[0] AS first
ORDER BY documents DESC, times DESC, work.name LIMIT $limit
MATCH (c:Citation {id: first})-[:IN]->(p:Passage)<-[:CONTAINS]-(d:Document)
RETURN work.name AS work, c {.page, .section, .quote, .start, .end, .boxes, .model_read, passage: p.id, document: d.name, document_id: d.id} AS evidence
ORDER BY documents DESC, times DESC, work
