// Entity dossier
// What the documents say of one entity: its relationships, the findings about it, and where else it is named.
// @param name text | A name, or a part that only it has
// @param limit integer = 200 | The most rows to give
MATCH (e:Entity {workspace: $workspace})
WHERE any(alias IN e.aliases WHERE toLower(alias) CONTAINS toLower($name))
WITH collect(e) AS containing
WITH containing, [e IN containing WHERE any(alias IN e.aliases WHERE toLower(alias) = toLower($name))] AS exact
UNWIND CASE WHEN size(exact) > 0 THEN exact ELSE containing END AS e
CALL (e) {
  MATCH (e)-[r]-() WHERE r.citations IS NOT NULL
  MATCH (c:Citation WHERE c.id IN r.citations)
  RETURN 1 AS part, r.confidence AS weight, 'relationship' AS kind,
    startNode(r).name + ' ' + coalesce(r.label, type(r)) + ' ' + endNode(r).name AS fact,
    c.document AS source, c.page AS page, c.quote AS quote
  UNION ALL
  MATCH (e)<-[:ABOUT]-(f:Finding)-[:CITES]->(c:Citation)
  RETURN 2 AS part, f.salience AS weight,
    CASE WHEN EXISTS { (f)-[:CONTRADICTS]-() } THEN 'disputed finding' ELSE 'finding' END AS kind,
    f.claim AS fact, c.document AS source, c.page AS page, c.quote AS quote
  UNION ALL
  MATCH (e)<-[:MENTIONS]-(p:Passage)
  WITH p ORDER BY p.position
  WITH p.document AS source, collect(p) AS passages
  RETURN 3 AS part, size(passages) AS weight, 'named in' AS kind,
    size(passages) + CASE size(passages) WHEN 1 THEN ' passage' ELSE ' passages' END AS fact,
    source, passages[0].page AS page, null AS quote
}
MATCH (d:Document {id: source})
WITH * ORDER BY e.name, part, weight DESC, fact, d.name
RETURN e.name AS entity, kind, fact, d.name AS document, page, quote
LIMIT $limit
// @graph
MATCH (e:Entity {workspace: $workspace})-[r]-(other)
WHERE any(alias IN e.aliases WHERE toLower(alias) CONTAINS toLower($name)) AND r.citations IS NOT NULL
RETURN e, r, other ORDER BY r.confidence DESC, other.name
LIMIT $limit
