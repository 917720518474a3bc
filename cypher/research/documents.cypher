MATCH (d:Document {workspace: $workspace}) WHERE d.id IN $ids
CALL (d) { OPTIONAL MATCH (d)-[:CONTAINS]->(p:Passage) RETURN max(p.page) AS pages }
CALL (d) {
  OPTIONAL MATCH (d)-[:STATES]->(f:Finding) WHERE f.owner IS NOT NULL
  RETURN min(f.owner) AS owner
}
RETURN {
    document: d.name, document_id: d.id, sha256: d.sha256, title: d.title, date: d.date, kind: d.kind, pages: pages,
    tables: COUNT { (d)-[:CONTAINS]->(:Table) },
    authors: coalesce(d.authors, COLLECT {
      MATCH (author)-[wrote:AUTHORED]->(d)
      MATCH (c:Citation {id: wrote.citations[0]})
      RETURN author.name ORDER BY c.page, c.start, size(split(c.quote, author.name)[0]), author.name
    })
  } AS source,
  COLLECT { MATCH (newer)-[:SUPERSEDES]->(d) RETURN DISTINCT newer.name AS name ORDER BY name } AS replaced_by,
  d.warnings AS warnings, d.author_year AS author_year, owner
ORDER BY coalesce(d.date, date('0001-01-01')), d.key
