// The documents that name an entity, first those that do so in the most passages.
MATCH (e:Entity {id: $id})<-[:REFERS_TO]-(m:Mention)<-[:NAMES]-(d) WHERE e.workspace = $workspace
WITH d, sum(size(m.passages)) AS passages ORDER BY passages DESC, d.key
WITH collect({document: d.name, document_id: d.id, passages: passages}) AS found
RETURN size(found) AS total, found[$offset..$end] AS items
