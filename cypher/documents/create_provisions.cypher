UNWIND $rows AS row
MATCH (d:Document {id: row.document})
MATCH (c:Citation {id: row.citation})
CREATE (d)-[:STIPULATES {name: row.name}]->(c)
