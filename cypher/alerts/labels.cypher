MATCH (d:Document) WHERE d.id IN $ids
RETURN d.id AS id, d.kind AS kind, d.key AS key, coalesce(d.tags, []) AS tags
