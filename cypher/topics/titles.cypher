UNWIND $ids AS id
MATCH (d:Document {id: id})
RETURN d.id AS id, d.name AS name, d.title AS title, EXISTS { (d)<-[:SUPERSEDES]-(:Document) } AS is_replaced
