UNWIND $names AS name
MATCH (d:Document) USING TEXT INDEX d:Document(name)
WHERE d.name STARTS WITH name AND d.name = name AND d.workspace = $workspace
RETURN d.id AS id, d.key AS key, d.name AS name
