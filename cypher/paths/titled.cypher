MATCH (d:Document {workspace: $workspace})
WITH d, toLower(d.title + ' ' + d.name + ' ' + d.kind) AS text
WHERE all(word IN $words WHERE text CONTAINS word)
RETURN d.id AS id, d.title AS title, d.name AS name, d.kind AS kind
ORDER BY d.key
