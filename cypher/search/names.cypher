// The entities that go by these names. A short form counts only if it is nobody's full name, and fits just one.
UNWIND $names AS name
CALL (name) {
  MATCH (s:Spelling {lookup: name.lookup}) RETURN s, s.name = s.full_name AS is_full
  UNION MATCH (s:Spelling {bare_lookup: name.lookup}) RETURN s, false AS is_full
}
MATCH (e:Entity {id: s.targets[0]})
WITH name, collect(DISTINCT e) AS every, collect(DISTINCT CASE WHEN is_full THEN e END) AS full
WHERE size(full) > 0 OR size(every) = 1
WITH name, CASE WHEN size(full) > 0 THEN full ELSE every END AS entities
RETURN name.key AS key, [e IN entities | e.id] AS entities, COLLECT {
  UNWIND entities AS e
  MATCH (e)<-[:ABOUT]-(p:Passage) WHERE $documents IS NULL OR p.document IN $documents
  RETURN p.id ORDER BY p.position, p.id LIMIT 6
} AS passages_about
