MATCH (d:Document)-[:CONTAINS]->(t:Table {workspace: $workspace}) WHERE t.id STARTS WITH $id
WITH d, t LIMIT 2
RETURN t {
  .id, .page, .section, .element, .caption, .kind, .description, .rows, .columns,
  .header_rows, .box, .passages, .cells, document: d.name, document_id: d.id
} AS table, COLLECT {
  MATCH (d)-[:NAMES]->(m:Mention)-[:REFERS_TO]->(e:Entity) WHERE t.id IN m.tables
  RETURN {mention: m.id, entity: e {.id, .name, .type}}
} AS entities
