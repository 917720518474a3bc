// Without a $viewer it is the operator who looks, and who goes by the name $owner.
MATCH (r:Research {workspace: $workspace})
WHERE ($id IS NULL OR r.id = $id) AND ($digest IS NULL OR r.digest = $digest) AND ($kind IS NULL OR r.kind = $kind)
  AND ($viewer IS NULL OR r.kind = 'documents' OR r.share IS NOT NULL OR coalesce(r.member, $owner) = $viewer)
  AND (NOT $favourites OR coalesce($viewer, $owner) IN r.favourite_of)
WITH r ORDER BY r.created DESC, r.id
WITH collect(r) AS found
RETURN size(found) AS total, [
  r IN found[$offset..$end] | r {
    .id, .kind, .state, .phase, .error, .member, .created, .finished,
    instruction: coalesce(r.instruction, ''), scope: coalesce(r.scope, ''), is_shared: r.share IS NOT NULL,
    is_favourite: coalesce($viewer, $owner) IN coalesce(r.favourite_of, [])
  }
] AS items
