// Deletes all of a matrix's cells but these. Gives those of them that it has.
MATCH (:Matrix {id: $id})-[:HAS_CELL]->(cell)
WITH cell, cell.id AS id, cell.id IN $cells AS is_kept
CALL (cell, is_kept) {
  WITH * WHERE NOT is_kept
  OPTIONAL MATCH (cell)-[:CITES]->(c)
  DETACH DELETE cell, c
}
WITH * WHERE is_kept
RETURN id
