// Gives those that have not been replaced since they were read. What a model has judged takes the place of code's links.
UNWIND $rows AS row
MATCH (d:Document {id: row.id, sha256: row.sha256})
CALL (d, row) {
  MATCH (d)-[:STATES]->()-[link {method: 'similar'}]-() WHERE row.by_model DELETE link
}
SET d.compared_by = CASE WHEN row.by_model THEN 'model' ELSE 'code' END
RETURN d.id AS id
