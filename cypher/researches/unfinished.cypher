// Of every workspace.
MATCH (r:Research) WHERE r.state IN $states AND r.home = $home AND r.kind = $kind
RETURN r.workspace AS workspace, r.id AS id
ORDER BY r.created, id
