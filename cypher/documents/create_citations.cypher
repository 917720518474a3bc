UNWIND $rows AS row
MATCH (p:Passage {id: row.passage})
CREATE (c:Citation)-[:IN]->(p) SET c = row.properties, c.workspace = $workspace
