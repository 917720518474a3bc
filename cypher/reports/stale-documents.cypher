// Stale documents
// What is out of date, why, what to do about it, and whom to ask.
// @param least integer = 50 | The least staleness, from 0 to 100
// @param limit integer = 1000 | The most rows to give
MATCH (h:Health {workspace: $workspace}) WHERE h.staleness >= $least
MATCH (d:Document {id: h.document})
OPTIONAL MATCH (person:Person {id: h.reviewer})
OPTIONAL MATCH (assigned:Decision {document_key: d.key}) WHERE assigned.workspace = $workspace AND assigned.kind = 'reviewer'
RETURN d.name AS document, d.kind AS kind, d.date AS date, h.due AS due, h.staleness AS staleness, h.signals AS signals,
  h.action AS action, coalesce(person.name, assigned.value) AS reviewer
ORDER BY staleness DESC, document
LIMIT $limit
