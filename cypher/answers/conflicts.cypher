// The quotes that contradict a finding at one of these places.
UNWIND range(0, size($quotes) - 1) AS position
WITH position, $quotes[position] AS quote
MATCH (:Passage {id: quote.passage})<-[:IN]-(c)<-[:CITES]-(f:Finding) WHERE c.start < quote.end AND quote.start < c.end
MATCH (f)-[link:CONTRADICTS]-(rival)-[:CITES]->(other)-[:IN]->(p)<-[:CONTAINS]-(d:Document)
WHERE NOT coalesce(d.date > $as_of, false)
RETURN position, link.explanation AS explanation, p.id AS passage, other.start AS start, other.end AS end,
  coalesce(f.measure, f.claim) AS measure, coalesce(f.written, f.claim) AS written, [f.written, rival.written] AS values,
  startNode(link) = f AS is_later, COUNT { (c)<-[:CITES]-(:Finding) } AS findings_there
ORDER BY position, link.confidence DESC, passage, start
