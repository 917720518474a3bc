MATCH (d:Document)-[:CONTAINS]->(t:Table {workspace: $workspace})
WHERE ($document IS NULL OR d.id = $document)
  AND ($kind IS NULL OR t.kind = $kind)
  AND ($entity IS NULL OR EXISTS { (t)-[:MENTIONS]->(:Entity {id: $entity}) })
  AND ($text IS NULL OR toLower(t.description) CONTAINS toLower($text) OR EXISTS {
    MATCH (p:Passage) WHERE p.id IN t.passages AND toLower(p.text) CONTAINS toLower($text)
  })
WITH d, t ORDER BY d.name, d.id, t.position
WITH collect({document: d, table: t}) AS found
RETURN size(found) AS total, COLLECT {
  UNWIND found[$offset..$end] AS each
  WITH each.document AS d, each.table AS t
  RETURN t {
    .id, .page, .section, .element, .caption, .kind, .description, .rows, .columns,
    document: d.name, document_id: d.id
  }
} AS items
