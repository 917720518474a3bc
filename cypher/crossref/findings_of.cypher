MATCH (:Document {id: $id})-[:STATES]->(f)-[:CITES]->(c)-[:IN]->(p) WHERE f.is_derived IS NULL
RETURN properties(f) AS finding, c.quote AS quote, c.start AS start, p.position AS passage, p.section AS section
ORDER BY passage, start, f.id
