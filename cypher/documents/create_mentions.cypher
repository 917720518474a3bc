UNWIND $rows AS row
MATCH (d:Document {id: row.document})
CREATE (d)-[:NAMES]->(m:Mention) SET m = row, m.workspace = $workspace
