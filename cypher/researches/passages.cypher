UNWIND $ids AS id
MATCH (d:Document)-[:CONTAINS]->(p:Passage {id: id})
RETURN id, d.name AS document, p.page AS page, p.text AS text
