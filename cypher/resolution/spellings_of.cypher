// The spellings of an entity, or those that one document has for it.
MATCH (:Entity {id: $id})<-[:REFERS_TO]-(m)-[:KNOWN_AS]->(s)
WHERE $document IS NULL OR m.document = $document
WITH DISTINCT s ORDER BY s.namesake_id IS NOT NULL, s.id
RETURN s {.name, .full_name, .type, .name_id, .namesake_id} AS spelling, EXISTS {
  MATCH (t:Spelling {name_id: s.name_id})
  WHERE t.targets <> s.targets
    OR EXISTS { (:Decision {subject: t.namesake_id}) } OR EXISTS { (:Decision {other: t.namesake_id}) }
} AS has_namesakes
