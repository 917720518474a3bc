// Overview
// What the graph holds, counted by kind. The picture shows the relationships that the most quotes state.
// @param limit integer = 30 | The most relationships in the picture
CALL () {
  MATCH (d:Document {workspace: $workspace})
  RETURN 1 AS position, 'documents' AS part, d.kind AS kind, count(*) AS count
  UNION ALL
  MATCH (e:Entity {workspace: $workspace})
  RETURN 2 AS position, 'entities' AS part, e.type AS kind, count(*) AS count
  UNION ALL
  MATCH (:Document {workspace: $workspace})-[:ASSERTS]->(s)
  RETURN 3 AS position, 'statements' AS part, s.type AS kind, count(*) AS count
  UNION ALL
  MATCH (f:Finding {workspace: $workspace})
  RETURN 4 AS position, 'findings' AS part, f.tier AS kind, count(*) AS count
  UNION ALL
  MATCH (:Finding {workspace: $workspace})-[link:AGREES|CONTRADICTS|EXTENDS|QUALIFIES]->()
  RETURN 5 AS position, 'cross-references' AS part, type(link) AS kind, count(*) AS count
}
RETURN part, kind, count ORDER BY position, count DESC, kind
// @graph
MATCH (a:Entity {workspace: $workspace})-[r:AUTHORED|SIGNED|REPORTS_TO|PART_OF|BUDGET|RELATED_TO]->(b)
RETURN a, r, b ORDER BY size(r.citations) DESC, r.confidence DESC, a.name, b.name
LIMIT $limit
