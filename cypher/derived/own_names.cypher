MATCH (d:Document) WHERE d.id IN $ids RETURN d.id AS id, d.cited_as AS names
