// One typed relationship from these entities or documents, with the place of each of its quotes.
CALL () {
  MATCH (n:Entity) WHERE n.id IN $ids RETURN n
  UNION MATCH (n:Document) WHERE n.id IN $ids RETURN n
}
MATCH (n)-[r]-(other)
WHERE type(r) = $type AND (startNode(r) = n) = $forward AND ($label IS NULL OR toLower(r.label) =~ $label)
UNWIND r.statements AS statement
MATCH (d:Document)-[:ASSERTS]->(s:Statement {id: statement})-[:CITES]->(c)-[:IN]->(p)
WHERE $documents IS NULL OR d.id IN $documents
WITH n, other, r, s, c, p, d, startNode(r) AS subject
// What a replaced document says is outdated once a current one says otherwise of the same subject.
WHERE n:Document OR other:Document OR NOT EXISTS { (:Document)-[:SUPERSEDES]->(d) } OR NOT EXISTS {
  MATCH (subject)-[rival]->() WHERE type(rival) = $type AND coalesce(rival.label, '') = coalesce(r.label, '')
  MATCH (later:Citation) WHERE later.id IN rival.citations AND ($documents IS NULL OR later.document IN $documents)
  MATCH (source:Document {id: later.document}) WHERE NOT EXISTS { (:Document)-[:SUPERSEDES]->(source) }
}
RETURN n.id AS from, other.id AS to, p.id AS passage, c.start AS start, c.end AS end,
  s.since AS since, s.until AS until, s.ended AS ended, d.date AS stated_on
ORDER BY from, to, d.date DESC, d.key, p.position, start
