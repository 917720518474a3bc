UNWIND $rows AS row
MATCH (d:Document {id: row.properties.document})
MATCH (c:Citation {id: row.citation})
CREATE (d)-[:STATES]->(f:Finding)-[:CITES]->(c) SET f = row.properties, f.workspace = $workspace
WITH f, row
UNWIND row.about AS mention
MATCH (m:Mention {id: mention})
CREATE (f)-[:CONCERNS {is_subject: coalesce(mention = row.subject, false)}]->(m)
