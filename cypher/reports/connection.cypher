// How two entities connect
// The shortest chains of stated relationships from one to the other, with a quote for each step. Where there is none, the passages that name both. Namesakes are all tried.
// @param from name | A name, or a part of one
// @param to name | The other name
// @param paths integer = 3 | The most chains to give
UNWIND [$from, $to] AS wanted
CALL (wanted) {
  MATCH (e:Entity {workspace: $workspace})
  WHERE any(alias IN e.aliases WHERE toLower(alias) CONTAINS toLower(wanted))
  WITH e, any(alias IN e.aliases WHERE toLower(alias) = toLower(wanted)) AS is_exact ORDER BY e.salience DESC, e.id
  WITH is_exact, collect(e)[..5] AS meant
  RETURN meant ORDER BY is_exact DESC LIMIT 1
}
WITH collect(meant) AS ends WHERE size(ends) = 2
WITH ends, COLLECT {
  UNWIND ends[0] AS a
  UNWIND ends[1] AS b
  WITH a, b WHERE a <> b
  MATCH path = allShortestPaths((a)-[:AUTHORED|SIGNED|REFERENCES|SUPERSEDES|WORKS_AT|REPORTS_TO|PART_OF|LOCATED_IN|RELATED_TO|SENT_TO|CORRESPONDS_WITH|ATTENDED|HOLDS_ROLE*..6]-(b))
  WHERE all(r IN relationships(path) WHERE r.citations IS NOT NULL)
  RETURN path
  ORDER BY length(path), reduce(sure = 1.0, r IN relationships(path) | sure * r.confidence) DESC, [n IN nodes(path) | n.name]
  LIMIT $paths
} AS found
CALL (ends, found) {
  UNWIND range(1, size(found)) AS chain
  UNWIND range(1, length(found[chain - 1])) AS step
  WITH chain, step, relationships(found[chain - 1])[step - 1] AS r
  MATCH (c:Citation {id: r.citations[0]})
  RETURN chain, step, startNode(r).name AS start, coalesce(r.label, type(r)) AS relation, endNode(r).name AS end,
    c.document AS source, c.page AS page, c.quote AS quote
  UNION ALL
  UNWIND CASE WHEN size(found) = 0 THEN ends[0] ELSE [] END AS a
  MATCH (a)<-[:MENTIONS]-(p:Passage)-[:MENTIONS]->(b) WHERE b IN ends[1]
  WITH a, b, p ORDER BY size(p.text), p.id LIMIT $paths
  WITH collect({a: a, b: b, p: p}) AS shared
  UNWIND range(1, size(shared)) AS chain
  WITH chain, shared[chain - 1] AS each
  RETURN chain, 1 AS step, each.a.name AS start, 'is named with' AS relation, each.b.name AS end,
    each.p.document AS source, each.p.page AS page, each.p.text AS quote
}
MATCH (d:Document {id: source})
RETURN chain, step, start, relation, end, d.name AS document, page, quote
ORDER BY chain, step
// @graph
UNWIND [$from, $to] AS wanted
CALL (wanted) {
  MATCH (e:Entity {workspace: $workspace})
  WHERE any(alias IN e.aliases WHERE toLower(alias) CONTAINS toLower(wanted))
  WITH e, any(alias IN e.aliases WHERE toLower(alias) = toLower(wanted)) AS is_exact ORDER BY e.salience DESC, e.id
  WITH is_exact, collect(e)[..5] AS meant
  RETURN meant ORDER BY is_exact DESC LIMIT 1
}
WITH collect(meant) AS ends WHERE size(ends) = 2
UNWIND ends[0] AS a
UNWIND ends[1] AS b
WITH a, b WHERE a <> b
MATCH path = allShortestPaths((a)-[:AUTHORED|SIGNED|REFERENCES|SUPERSEDES|WORKS_AT|REPORTS_TO|PART_OF|LOCATED_IN|RELATED_TO|SENT_TO|CORRESPONDS_WITH|ATTENDED|HOLDS_ROLE*..6]-(b))
WHERE all(r IN relationships(path) WHERE r.citations IS NOT NULL)
RETURN path
ORDER BY length(path), reduce(sure = 1.0, r IN relationships(path) | sure * r.confidence) DESC, [n IN nodes(path) | n.name]
LIMIT $paths
