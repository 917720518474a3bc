MATCH (m:Mention)-[:REFERS_TO]->(d:Document) WHERE d.id IN $ids RETURN m.id AS id
