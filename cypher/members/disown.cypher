// Ends the links that $name made, and keeps their research, favourites and jobs from a later namesake.
CALL () {
  MATCH (r:Research {workspace: $workspace})
  WHERE coalesce(r.shared_by, r.member) = $name OR (r.kind = 'panel' AND r.member = $name)
  SET r.share = null, r.shared_by = null
}
CALL () {
  MATCH (r:Research {workspace: $workspace}) WHERE $name IN r.favourite_of
  SET r.favourite_of = [name IN r.favourite_of WHERE name <> $name]
}
CALL () { MATCH (r:Research {workspace: $workspace, member: $name}) SET r.member = $former }
CALL () { MATCH (j:Job {workspace: $workspace, member: $name}) SET j.member = $former }
