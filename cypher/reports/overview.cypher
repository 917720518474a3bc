// Overview
// What the graph holds, counted by kind. The picture shows the most salient entities, with their relationships and main documents.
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
MATCH (a:Entity {workspace: $workspace}) WHERE NOT a.type IN ['MONEY', 'DATE', 'DOCUMENT', 'LOCATION']
WITH a ORDER BY a.salience DESC, a.id LIMIT $limit
// Its stated relationships, and then the three documents that say most of it.
// Browser's link garbles a plus sign or an ampersand, so this query has neither.
WITH a, COLLECT {
  MATCH (a)-[r]-(b) WHERE r.citations IS NOT NULL AND NOT b:Money AND NOT b:Date
  RETURN r ORDER BY size(r.citations) * coalesce(b.salience, 1) DESC, b.name, r.statements[0] LIMIT $limit
  UNION ALL
  MATCH (a)<-[:REFERS_TO]-(m)<-[:NAMES]-(d:Document)-[r:MENTIONS]->(a)
  RETURN r ORDER BY m.salience DESC, d.key LIMIT 3
} AS own
// The entities take turns, so that the first does not fill the picture.
UNWIND range(1, size(own)) AS turn
WITH own[turn - 1] AS r, max(sqrt(a.salience) / turn) AS weight
WITH r, startNode(r) AS a, endNode(r) AS b, weight
RETURN a, r, b ORDER BY weight DESC, a.name, b.name
LIMIT $limit
