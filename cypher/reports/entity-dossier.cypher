// Entity dossier
// What the documents say of one entity: its relationships, the findings about it, and where else it is named.
// @param name name | A name, or a part that only it has
// @param limit integer = 200 | The most rows to give
MATCH (e:Entity {workspace: $workspace})
WHERE any(alias IN e.aliases WHERE toLower(alias) CONTAINS toLower($name))
WITH collect(e) AS containing
WITH containing, [e IN containing WHERE any(alias IN e.aliases WHERE toLower(alias) = toLower($name))] AS exact
UNWIND CASE WHEN size(exact) > 0 THEN exact ELSE containing END AS e
CALL (e) {
  MATCH (e)-[r]-() WHERE r.citations IS NOT NULL
  MATCH (c:Citation {id: r.citations[0]})
  WITH *, startNode(r).name + ' ' + coalesce(r.label, replace(toLower(type(r)), '_', ' ')) + ' ' + endNode(r).name AS fact
  RETURN CASE WHEN startNode(r) = e THEN 0 ELSE 1 END AS part, r.confidence * size(r.citations) AS weight, 'relationship' AS kind,
    fact + coalesce(' (' + r.roles[0] + ')', '') AS fact,
    c.document AS source, c.page AS page, c.quote AS quote
  UNION ALL
  MATCH (e)<-[:ABOUT]-(f:Finding)-[:CITES]->(c:Citation)
  WITH f, c, EXISTS { (f)-[:CONTRADICTS]-() } AS is_disputed ORDER BY is_disputed DESC, f.salience DESC, f.id
  WITH c.quote AS quote, collect(f)[0] AS f, collect(c)[0] AS c, max(is_disputed) AS is_disputed
  RETURN 2 AS part, f.salience AS weight, CASE WHEN is_disputed THEN 'disputed finding' ELSE 'finding' END AS kind,
    f.claim AS fact, c.document AS source, c.page AS page, quote
  UNION ALL
  MATCH (e)<-[:MENTIONS]-(p:Passage)
  WITH p ORDER BY p.position
  WITH p.document AS source, collect(p) AS passages
  RETURN 3 AS part, size(passages) AS weight, 'named in' AS kind,
    size(passages) + CASE size(passages) WHEN 1 THEN ' passage' ELSE ' passages' END AS fact,
    source, passages[0].page AS page, null AS quote
}
MATCH (d:Document {id: source})
WITH * ORDER BY weight DESC, fact, d.name
WITH e, part, collect({kind: kind, fact: fact, document: d.name, page: page, quote: quote}) AS rows
UNWIND range(0, size(rows) - 1) AS turn
WITH e, part, turn, rows[turn] AS row
RETURN e.name AS entity, row.kind AS kind, row.fact AS fact, row.document AS document, row.page AS page, row.quote AS quote
// Each part has its first rows before any has more, so that the limit leaves none out.
ORDER BY e.salience DESC, e.id, turn >= 40, part, turn
LIMIT $limit
// @graph
MATCH (e:Entity {workspace: $workspace})-[r]-(other)
WHERE any(alias IN e.aliases WHERE toLower(alias) CONTAINS toLower($name)) AND r.citations IS NOT NULL
RETURN e, r, other ORDER BY e.salience DESC, startNode(r) = e DESC, coalesce(other.salience, 0) DESC, other.name
LIMIT $limit
