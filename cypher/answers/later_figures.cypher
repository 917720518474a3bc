// For the figures at these places that the answer gives, the quotes with the same measure's latest period.
UNWIND $quotes AS quote
MATCH (:Passage {id: quote.passage})<-[:IN]-(c)<-[:CITES]-(f:Finding)
WHERE c.start < quote.end AND quote.start < c.end AND f.value IS NOT NULL
  AND (f.written CONTAINS $answer OR $answer CONTAINS f.written)
MATCH (f)<-[:EXTENDS*1..12]-(later)
WITH DISTINCT f, later
WHERE later.period_end > f.period_end AND later.tier <> 'SPECULATION'
  AND ($documents IS NULL OR later.document IN $documents)
WITH collect(DISTINCT later) AS every, max(later.period_end) AS latest
UNWIND [later IN every WHERE later.period_end = latest] AS later
MATCH (later)-[:CITES]->(c)-[:IN]->(p)
RETURN DISTINCT p.id AS passage, c.start AS start, c.end AS end ORDER BY passage, start LIMIT 3
