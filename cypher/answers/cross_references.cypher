// The quotes that bear on a finding at one of these places, conflicts first. No filter hides a conflict.
UNWIND range(0, size($quotes) - 1) AS position
WITH position, $quotes[position] AS quote
MATCH (:Passage {id: quote.passage})<-[:IN]-(c)<-[:CITES]-(f:Finding) WHERE c.start < quote.end AND quote.start < c.end
MATCH (f)-[link:AGREES|CONTRADICTS|EXTENDS|QUALIFIES]-()-[:CITES]->(other)-[:IN]->(p)
WHERE link:CONTRADICTS OR $documents IS NULL OR other.document IN $documents
RETURN DISTINCT position, type(link) AS type, link.explanation AS explanation,
  p.id AS passage, other.start AS start, other.end AS end
ORDER BY type <> 'CONTRADICTS', position, passage, start, type, explanation
LIMIT $limit
