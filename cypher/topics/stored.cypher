MATCH (t:Topic {workspace: $workspace})
RETURN properties(t) AS properties,
  COLLECT { MATCH (t)-[r:INCLUDES]->(d) RETURN d.id ORDER BY r.position } AS documents
ORDER BY t.position
