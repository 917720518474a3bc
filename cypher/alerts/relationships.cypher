// What is stated of these entities, each with its quotes, the latest first.
MATCH (e:Entity)-[r]-() WHERE e.id IN $ids AND type(r) IN $types AND r.statements IS NOT NULL
WITH e, r, startNode(r) AS head, endNode(r) AS tail
WITH e, r, head, tail, COLLECT {
  UNWIND r.citations AS id
  MATCH (c:Citation {id: id})
  MATCH (d:Document {id: c.document})
  RETURN c {.quote, .page, document: d.name, document_id: d.id}
  ORDER BY coalesce(d.date, date('0001-01-01')) DESC, c.id
} AS citations
WHERE size(citations) > 0
RETURN e.id AS entity, type(r) AS type, r.label AS label, r.confidence AS confidence, citations,
  CASE WHEN head:Document THEN coalesce(head.title, head.name) ELSE head.name END AS head,
  CASE WHEN tail:Document THEN coalesce(tail.title, tail.name) ELSE tail.name END AS tail
ORDER BY entity, type, head, tail
