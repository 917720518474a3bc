MATCH (d:Document {workspace: $workspace})-[:CONTAINS]->(p:Passage)<-[:IN]-(c:Citation)
WHERE c.quote IN $texts
RETURN DISTINCT c.quote AS text, d.name AS document, p.id AS passage, c.start AS start, c.end AS end
ORDER BY document, passage
