MATCH (r:Research {workspace: $workspace})
WHERE ($id IS NULL OR r.id = $id) AND ($digest IS NULL OR r.digest = $digest)
WITH r ORDER BY r.created DESC, r.id
WITH collect(r) AS found
RETURN size(found) AS total, [
  r IN found[$offset..$end] | r {.id, .kind, .state, .instruction, .scope, .phase, .error, .member, .created, .finished}
] AS items
