// One typed relationship from these entities or documents, with the place of each of its quotes.
CALL () {
  MATCH (n:Entity) WHERE n.id IN $ids RETURN n
  UNION MATCH (n:Document) WHERE n.id IN $ids RETURN n
}
MATCH (n)-[r]-(other)
WHERE type(r) = $type AND (startNode(r) = n) = $forward AND ($label IS NULL OR toLower(r.label) =~ $label)
UNWIND r.citations AS citation
MATCH (c:Citation {id: citation})-[:IN]->(p) WHERE $documents IS NULL OR c.document IN $documents
MATCH (d:Document {id: c.document})
WITH n, other, r, c, p, d, startNode(r) AS subject
// What a replaced document says is outdated once a current one says otherwise of the same subject.
WHERE n:Document OR other:Document OR NOT EXISTS { (:Document)-[:SUPERSEDES]->(d) } OR NOT EXISTS {
  MATCH (subject)-[rival]->() WHERE type(rival) = $type AND coalesce(rival.label, '') = coalesce(r.label, '')
  MATCH (later:Citation) WHERE later.id IN rival.citations AND ($documents IS NULL OR later.document IN $documents)
  MATCH (source:Document {id: later.document}) WHERE NOT EXISTS { (:Document)-[:SUPERSEDES]->(source) }
}
RETURN n.id AS from, other.id AS to, p.id AS passage, c.start AS start, c.end AS end
ORDER BY from, to, d.date DESC, d.key, p.position, start
