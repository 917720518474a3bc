// Adds the statements of these mentions to the typed relationships, or takes them out.
// A relationship is made anew from the statements that remain, and goes with the last of them.
UNWIND $mentions AS id
MATCH (:Mention {id: id})<-[:HEAD|TAIL]-(s:Statement)
WITH DISTINCT s
MATCH (s)-[:HEAD]->()-[:REFERS_TO*0..1]->(head)
MATCH (s)-[:TAIL]->()-[:REFERS_TO*0..1]->(tail)
WHERE head <> tail AND NOT head:Mention AND NOT tail:Mention
  // Versions of a document share its title, and only the later one can replace the other.
  AND NOT (s.type = 'SUPERSEDES' AND coalesce(head.title = tail.title AND head.date < tail.date, false))
WITH head, tail, s.type AS type, CASE s.type WHEN 'RELATED_TO' THEN s.label END AS label,
  collect(s.id) AS changed
OPTIONAL MATCH (head)-[old]->(tail) WHERE type(old) = type AND coalesce(old.label, '') = coalesce(label, '')
WITH head, tail, type, label, old,
  [id IN coalesce(old.statements, []) WHERE NOT id IN changed] + CASE WHEN $adding THEN changed ELSE [] END AS ids
DELETE old
WITH head, tail, type, label, ids WHERE size(ids) > 0
CALL (ids) {
  UNWIND ids AS id
  MATCH (s:Statement {id: id})-[:CITES]->(c)
  WITH s, c ORDER BY s.id, c.id
  RETURN collect(DISTINCT s.id) AS statements, collect(DISTINCT c.id) AS citations,
    max(s.confidence) AS confidence, collect(DISTINCT s.label) AS labels
}
CREATE (head)-[r:$(type)]->(tail)
SET r = {
  statements: statements, citations: citations, confidence: confidence, label: label,
  roles: CASE type WHEN 'WORKS_AT' THEN labels END
}
