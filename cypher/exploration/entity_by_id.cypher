// By its id, or else by one that it had before a fuller name, a namesake or a merge came.
OPTIONAL MATCH (current:Entity {id: $id})
WITH CASE WHEN current IS NOT NULL THEN [$id] ELSE COLLECT {
  CALL () {
    MATCH (s:Spelling {name_id: $id}) RETURN s
    UNION MATCH (s:Spelling {namesake_id: $id}) RETURN s
  }
  RETURN DISTINCT s.targets[0]
} END AS ids
UNWIND ids AS id
MATCH (e:Entity {id: id}) WHERE e.workspace = $workspace
RETURN e {.id, .name, .type, .aliases} AS entity,
  COLLECT { MATCH (e)-[:WORKS_AT]->(employer) RETURN employer.name ORDER BY employer.name } AS employers
ORDER BY e.id
