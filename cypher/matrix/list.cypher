MATCH (m:Matrix {workspace: $workspace}) WHERE $id IS NULL OR m.id = $id
RETURN m.name AS name, m.title AS title, m.plan AS plan,
  COUNT { (m)-[:HAS_CELL]->(:Cell {position: 0}) } AS rows,
  COUNT { MATCH (m)-[:HAS_CELL]->(cell) RETURN DISTINCT cell.position } AS columns
ORDER BY toLower(name)
