// Topics
// The map of the workspace: its groups of like documents, the largest first, with their main names and open conflicts.
// @param about text = "" | Part of a topic's name or keywords, or of a document's name or title
// @param limit integer = 300 | The most rows to give
MATCH (t:Topic {workspace: $workspace})
WITH t, COLLECT { MATCH (t)-[r:INCLUDES]->(d) RETURN d ORDER BY r.position } AS members
WHERE any(text IN [t.name] + t.keywords + [d IN members | d.name + ' ' + d.title] WHERE toLower(text) CONTAINS toLower($about))
RETURN t.name AS topic, size(members) AS documents, t.keywords AS keywords, t.entities AS entities,
  size(t.conflicts) AS open_conflicts, t.conflicts AS conflicts, [d IN members | d.name] AS document_names
ORDER BY t.position
LIMIT $limit
// @graph
MATCH (t:Topic {workspace: $workspace})
WHERE any(
  text IN [t.name] + t.keywords + [(t)-[:INCLUDES]->(d) | d.name + ' ' + d.title] WHERE toLower(text) CONTAINS toLower($about)
)
MATCH (t)-[r:INCLUDES]->(d)
RETURN t, r, d ORDER BY r.position, t.position
LIMIT $limit
