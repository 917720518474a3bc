UNWIND $spellings AS row
MATCH (s:Spelling {id: row.id})
SET s += row.now
WITH s WHERE row.moves
// Mentions that have no target yet are being added, and are linked in any case.
MATCH (s)<-[:KNOWN_AS]-(m:Mention) WHERE EXISTS { (m)-[:REFERS_TO]->() }
RETURN DISTINCT m.id AS id
