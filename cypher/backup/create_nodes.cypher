UNWIND $rows AS row
CREATE (n:$(row.labels)) SET n = row.properties
WITH n, row
// This keeps a vector in half the space that a list of numbers takes.
CALL (n, row) {
  UNWIND keys(row.vectors) AS name
  CALL db.create.setNodeVectorProperty(n, name, row.vectors[name])
}
RETURN row.ref AS ref, elementId(n) AS element
