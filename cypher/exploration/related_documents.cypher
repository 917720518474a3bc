// A link between two documents counts 3 and a cross-reference 1. A shared entity counts 1, divided among
// the other documents that name it.
MATCH (d:Document {id: $id}) WHERE d.workspace = $workspace
CALL (d) {
  MATCH (d)-[r:REFERENCES|SUPERSEDES|DUPLICATES]-(other:Document)
  RETURN other, 3.0 AS weight, null AS crossing, null AS entity, {
    type: type(r),
    direction: CASE startNode(r) WHEN d THEN 'outgoing' ELSE 'incoming' END,
    citations: coalesce(r.citations, [])[..$quotes]
  } AS link
  UNION ALL
  MATCH (d)-[:STATES]->()-[r:AGREES|CONTRADICTS|EXTENDS|QUALIFIES]-()<-[:STATES]-(other:Document)
  RETURN other, 1.0 AS weight, type(r) AS crossing, null AS entity, null AS link
  UNION ALL
  MATCH (d)-[:MENTIONS]->(e:Entity)
  WHERE NOT e:Money AND NOT e:Date AND COUNT { (e)<-[:MENTIONS]-() } <= $hub
  WITH e, COLLECT { MATCH (e)<-[:MENTIONS]-(other:Document) WHERE other <> d RETURN other } AS others
  UNWIND others AS other
  RETURN other, 1.0 / size(others) AS weight, null AS crossing, e {.id, .name, .type} AS entity, null AS link
}
WITH * ORDER BY weight DESC, entity.name, link.type, link.direction WHERE other <> d
WITH other, round(sum(weight), 3) AS score, collect(link) AS links, collect(crossing) AS crossings,
  collect(entity)[..$entities] AS shared
ORDER BY score DESC, other.key
WITH collect({
  document: other.name, document_id: other.id, title: other.title, score: score, links: links,
  cross_references: size(crossings), contradictions: size([type IN crossings WHERE type = 'CONTRADICTS']),
  shared_entities: shared
}) AS found
RETURN size(found) AS total, found[$offset..$end] AS items
