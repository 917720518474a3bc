UNWIND $spellings AS row
MERGE (s:Spelling {id: row.properties.id})
ON CREATE SET s = row.properties, s.workspace = $workspace
WITH s, row
CALL (s, row) {
  UNWIND row.users AS id
  OPTIONAL MATCH (m:Mention {id: id})
  OPTIONAL MATCH (d:Document {id: row.properties.names_document})
  WITH coalesce(m, d) AS user
  CREATE (user)-[:KNOWN_AS]->(s)
}
WITH s WHERE s.targets IS NULL
RETURN DISTINCT s.block AS block
