// Each person who has left, under the id that they have now. One whom no document names keeps the old id.
MATCH (decision:Decision {workspace: $workspace, kind: 'departed'})
OPTIONAL MATCH (current:Person {id: decision.person})
WITH decision, coalesce(current.id, COLLECT {
  CALL (decision) {
    MATCH (s:Spelling {name_id: decision.person}) RETURN s
    UNION MATCH (s:Spelling {namesake_id: decision.person}) RETURN s
  }
  RETURN s.targets[0] ORDER BY s.apart_in IS NOT NULL, s.id
}[0], decision.person) AS id
WITH id, min(decision.date) AS date, min(decision.value) AS name, collect(decision.id) AS decisions
OPTIONAL MATCH (person:Person {id: id})
WITH id, date, decisions, coalesce(person.name, name) AS name, COUNT { (:Person {id: id})-[:AUTHORED]->() } AS documents
RETURN {name: name, entity_id: id, date: date, documents: documents} AS departure, decisions
ORDER BY name, id
