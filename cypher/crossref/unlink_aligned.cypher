UNWIND $pairs AS pair
MATCH (:Document {id: pair.new})-[:STATES]->(f)-[link {pairing: 'aligned'}]->(:Finding {document: pair.old})
DELETE link
RETURN DISTINCT f.id AS id
