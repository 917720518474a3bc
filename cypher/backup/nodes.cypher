// A node comes with its relationships, so that members and jobs, which are not held still, stay whole.
MATCH (n) WHERE n.workspace IN $workspaces
RETURN elementId(n) AS ref, labels(n) AS labels, properties(n) AS properties,
  [(n)-[r]->(m) WHERE m.workspace IN $workspaces | [type(r), elementId(m), properties(r)]] AS relationships
