// Makes findings of sentences that are in a conflict. `finish` deletes them when their last link has gone.
UNWIND $rows AS row
MATCH (d:Document {id: row.document})-[:CONTAINS]->(p:Passage {id: row.passage})
MERGE (c:Citation {id: row.citation.id})
ON CREATE SET c += row.citation, c.workspace = $workspace, c.document = d.id
MERGE (c)-[:IN]->(p)
MERGE (f:Finding {id: row.finding.id})
ON CREATE SET f += row.finding, f.workspace = $workspace, f.document = d.id, f.is_derived = true
MERGE (d)-[:STATES]->(f)
MERGE (f)-[:CITES]->(c)
