// The passages of these documents that speak of a measure.
MATCH (d:Document)-[:CONTAINS]->(p:Passage) WHERE d.id IN $documents AND (p.text =~ $pattern OR p.section =~ $pattern)
RETURN p.id AS id ORDER BY d.key, p.position
