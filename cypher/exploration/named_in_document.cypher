MATCH (:Document {id: $id})-[:NAMES]->(m:Mention)-[:REFERS_TO]->(e:Entity) WHERE NOT e:Date AND NOT e:Money
WITH e, sum(size(m.passages)) AS passages ORDER BY passages DESC, e.name LIMIT $most
RETURN e.id AS id, e.name AS name, e.type AS type
