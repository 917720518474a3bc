MATCH (m:Member {workspace: $workspace}) WHERE $id IS NULL OR m.id = $id
// Their panels must not pass to a later member of that name. No name can hold a no-break space.
CALL (m) {
  MATCH (r:Research {workspace: $workspace, kind: 'panel', member: m.name})
  SET r.member = m.name + '\u00A0(removed)', r.share = null
}
OPTIONAL MATCH (m)-[:HOLDS]->(key)
DETACH DELETE m, key
