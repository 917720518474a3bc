// One typed relationship from these entities or documents, with the place of each of its quotes.
CALL () {
  MATCH (n:Entity) WHERE n.id IN $ids RETURN n
  UNION MATCH (n:Document) WHERE n.id IN $ids RETURN n
}
MATCH (n)-[r]-(other) WHERE type(r) = $type AND (startNode(r) = n) = $forward
UNWIND r.citations AS citation
MATCH (c:Citation {id: citation})-[:IN]->(p) WHERE $documents IS NULL OR c.document IN $documents
MATCH (d:Document {id: c.document})
RETURN coalesce(n.title, n.name) AS from, coalesce(other.title, other.name) AS to,
  p.id AS passage, c.start AS start, c.end AS end
ORDER BY from, to, d.date DESC, d.key, p.position, start
