UNWIND $rows AS row
MATCH (d:Document {id: row.properties.document})
CREATE (d)-[:CONTAINS]->(p:Passage) SET p = row.properties, p.workspace = $workspace
WITH p, row UNWIND keys(row.vectors) AS name
CALL db.create.setNodeVectorProperty(p, name, row.vectors[name])
