// Of every workspace.
MATCH (r:Research) WHERE r.state IN ['pending', 'processing'] AND r.home = $home
RETURN r.workspace AS workspace, r.id AS id
ORDER BY r.created, id
