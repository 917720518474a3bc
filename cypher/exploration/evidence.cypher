MATCH (c:Citation)-[:IN]->(p)<-[:CONTAINS]-(d:Document) WHERE c.id IN $ids
RETURN c.id AS id,
  c {.page, .section, .quote, .start, .end, .boxes, .model_read,
    passage: p.id, document: d.name, document_id: d.id} AS evidence
