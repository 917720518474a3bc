// How two entities connect
// The shortest chains of stated relationships from one to the other, with a quote for each step.
// @param from text | A name, or a part of one
// @param to text | The other name
// @param paths integer = 3 | The most chains to give
UNWIND [$from, $to] AS wanted
CALL (wanted) {
  MATCH (e:Entity {workspace: $workspace})
  WHERE any(alias IN e.aliases WHERE toLower(alias) CONTAINS toLower(wanted))
  RETURN e ORDER BY any(alias IN e.aliases WHERE toLower(alias) = toLower(wanted)) DESC, COUNT { (e)--() } DESC, e.id
  LIMIT 1
}
WITH collect(DISTINCT e) AS ends WHERE size(ends) = 2
WITH ends[0] AS a, ends[1] AS b
MATCH path = allShortestPaths((a)-[:AUTHORED|SIGNED|REFERENCES|SUPERSEDES|WORKS_AT|REPORTS_TO|PART_OF|LOCATED_IN|RELATED_TO*..6]-(b))
WITH path ORDER BY reduce(sure = 1.0, r IN relationships(path) | sure * r.confidence) DESC, [n IN nodes(path) | n.name]
LIMIT $paths
WITH collect(path) AS found
UNWIND range(1, size(found)) AS chain
UNWIND range(1, length(found[chain - 1])) AS step
WITH chain, step, relationships(found[chain - 1])[step - 1] AS r
MATCH (c:Citation {id: r.citations[0]})
MATCH (d:Document {id: c.document})
RETURN chain, step, startNode(r).name AS start, coalesce(r.label, type(r)) AS relation, endNode(r).name AS end,
  d.name AS document, c.page AS page, c.quote AS quote
ORDER BY chain, step
// @graph
UNWIND [$from, $to] AS wanted
CALL (wanted) {
  MATCH (e:Entity {workspace: $workspace})
  WHERE any(alias IN e.aliases WHERE toLower(alias) CONTAINS toLower(wanted))
  RETURN e ORDER BY any(alias IN e.aliases WHERE toLower(alias) = toLower(wanted)) DESC, COUNT { (e)--() } DESC, e.id
  LIMIT 1
}
WITH collect(DISTINCT e) AS ends WHERE size(ends) = 2
WITH ends[0] AS a, ends[1] AS b
MATCH path = allShortestPaths((a)-[:AUTHORED|SIGNED|REFERENCES|SUPERSEDES|WORKS_AT|REPORTS_TO|PART_OF|LOCATED_IN|RELATED_TO*..6]-(b))
WITH path ORDER BY reduce(sure = 1.0, r IN relationships(path) | sure * r.confidence) DESC, [n IN nodes(path) | n.name]
LIMIT $paths
RETURN path
