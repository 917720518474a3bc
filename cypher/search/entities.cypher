UNWIND $passages AS id
MATCH (p:Passage {id: id})-[:MENTIONS]->(e:Entity)
RETURN id AS passage, e.name AS name, e.type AS type, coalesce(e.aliases, [e.name]) AS aliases
ORDER BY name, type
