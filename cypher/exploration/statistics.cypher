CALL () {
  MATCH (d:Document {workspace: $workspace}) RETURN 'documents' AS subject, d.kind AS sort
  UNION ALL
  MATCH (:Document {workspace: $workspace})-[:CONTAINS]->(:Passage) RETURN 'passages' AS subject, '' AS sort
  UNION ALL
  MATCH (e:Entity {workspace: $workspace}) RETURN 'entities' AS subject, e.type AS sort
  UNION ALL
  MATCH (f:Finding {workspace: $workspace}) RETURN 'findings' AS subject, f.tier AS sort
  UNION ALL
  MATCH (:Entity {workspace: $workspace})-[r]->() WHERE r.statements IS NOT NULL
  RETURN 'relationships' AS subject, type(r) AS sort
  UNION ALL
  MATCH (:Document {workspace: $workspace})-[r]->() WHERE r.statements IS NOT NULL
  RETURN 'relationships' AS subject, type(r) AS sort
  UNION ALL
  MATCH (:Finding {workspace: $workspace})-[r:AGREES|CONTRADICTS|EXTENDS|QUALIFIES]->()
  RETURN 'cross_references' AS subject, type(r) AS sort
}
RETURN subject, sort, count(*) AS count
ORDER BY subject, sort
