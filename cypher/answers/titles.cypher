MATCH (d:Document) WHERE d.id IN $ids AND ($documents IS NULL OR d.id IN $documents)
RETURN d.id AS id, d.kind AS kind, d.name AS name, d.name + ' ' + d.title AS called, COUNT { (d)-[:CONTAINS]->(:Passage) } AS passages
ORDER BY d.key
