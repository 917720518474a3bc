// The documents with a finding that contradicts, or agrees with, one of these documents', and both quotes.
MATCH (n:Document)-[:STATES]->(f)-[link:CONTRADICTS|AGREES]-(g)<-[:STATES]-(other:Document)
WHERE n.id IN $ids AND type(link) = $type AND other <> n AND ($documents IS NULL OR other.id IN $documents)
UNWIND [g, f] AS finding
MATCH (finding)-[:CITES]->(c)-[:IN]->(p)
RETURN n.id AS from, other.id AS to, p.id AS passage, c.start AS start, c.end AS end
ORDER BY from, to, link.confidence DESC, g.id, f.id, finding = f
