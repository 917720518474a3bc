UNWIND $rows AS row
MATCH (d:Document {id: row.document})
CREATE (d)-[:CONTAINS]->(t:Table) SET t = row, t.workspace = $workspace
