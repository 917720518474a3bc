// The stated relationships within two hops of these entities or documents, each with the place of its latest quote.
CALL () {
  MATCH (n:Entity) WHERE n.id IN $ids RETURN n
  UNION MATCH (n:Document) WHERE n.id IN $ids RETURN n
}
CALL (n) {
  MATCH (n)-[r]-(near) WHERE r.citations IS NOT NULL
  RETURN r, near ORDER BY r.confidence DESC, r.citations[0] LIMIT $first_hop
}
CALL (r, near) {
  RETURN r AS stated, 1 AS hops
  UNION ALL
  MATCH (near)-[further]-() WHERE further <> r AND further.citations IS NOT NULL AND NOT (near:Money OR near:Date)
  RETURN further AS stated, 2 AS hops ORDER BY stated.confidence DESC, stated.citations[0] LIMIT $second_hop
}
WITH stated, min(hops) AS hops
CALL (stated) {
  UNWIND stated.citations AS citation
  MATCH (c:Citation {id: citation})-[:IN]->(p) WHERE $documents IS NULL OR c.document IN $documents
  MATCH (d:Document {id: c.document})
  RETURN c, p ORDER BY coalesce(d.date, date('0001-01-01')) DESC, d.key, p.position, c.start LIMIT 1
}
WITH stated, hops, c, p, startNode(stated) AS head, endNode(stated) AS tail
RETURN coalesce(head.title, head.name) AS from, coalesce(stated.label, type(stated)) AS relation,
  coalesce(tail.title, tail.name) AS to, hops, p.id AS passage, c.start AS start, c.end AS end
ORDER BY hops, from, relation, to
