// What goes by these names: entities, and documents by their titles.
// A short form counts only if it is nobody's full name, and fits just one.
UNWIND $names AS name
CALL (name) {
  MATCH (s:Spelling {lookup: name.lookup}) RETURN s, s.name = s.full_name AS is_full
  UNION MATCH (s:Spelling {bare_lookup: name.lookup}) RETURN s, false AS is_full
}
UNWIND s.targets AS id
WITH name, collect(DISTINCT id) AS every, collect(DISTINCT CASE WHEN is_full THEN id END) AS full
WHERE size(full) > 0 OR size(every) = 1
WITH name, CASE WHEN size(full) > 0 THEN full ELSE every END AS ids
RETURN name.key AS key, ids, COLLECT {
  CALL (ids) {
    MATCH (e:Entity)<-[:ABOUT]-(p:Passage) WHERE e.id IN ids RETURN p
    UNION MATCH (d:Document)-[:CONTAINS]->(p:Passage) WHERE d.id IN ids RETURN p
  }
  WITH p WHERE $documents IS NULL OR p.document IN $documents
  RETURN p.id ORDER BY p.position, p.id LIMIT 6
} AS passages_about
