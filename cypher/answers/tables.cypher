// The tables with a header that have rows in these passages, by the first passage of their document.
UNWIND range(0, size($passages) - 1) AS rank
MATCH (:Passage {id: $passages[rank]})<-[:CONTAINS]-(d:Document)
WITH d, min(rank) AS rank
MATCH (d)-[:CONTAINS]->(t:Table) WHERE t.header_rows > 0 AND any(id IN t.passages WHERE id IN $passages)
RETURN d.id AS document, d.name + ' ' + d.title + ' ' + coalesce(t.section, '') + ' ' + coalesce(t.caption, '') AS called,
  t.header_rows AS header_rows, t.passages AS passages, t.cells AS cells
ORDER BY rank, t.position LIMIT $limit
