// The quotes that contradict a finding at one of these places.
UNWIND range(0, size($quotes) - 1) AS position
WITH position, $quotes[position] AS quote
MATCH (:Passage {id: quote.passage})<-[:IN]-(c)<-[:CITES]-(f:Finding) WHERE c.start < quote.end AND quote.start < c.end
MATCH (f)-[link:CONTRADICTS]-()-[:CITES]->(other)-[:IN]->(p)
RETURN position, link.explanation AS explanation, p.id AS passage, other.start AS start, other.end AS end,
  coalesce(f.measure, f.claim) AS measure, coalesce(f.written, f.claim) AS written,
  startNode(link) = f AS is_later, COUNT { (c)<-[:CITES]-(:Finding) } AS findings_there
ORDER BY position, link.confidence DESC, passage, start
