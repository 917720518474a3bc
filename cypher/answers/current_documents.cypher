MATCH (d:Document {workspace: $workspace})
WHERE ($documents IS NULL OR d.id IN $documents) AND NOT EXISTS { (d)-[:DUPLICATES]->() }
  AND NOT EXISTS { (newer:Document)-[r:SUPERSEDES]->(d) WHERE coalesce(coalesce(r.since, newer.date) <= $as_of, true) }
RETURN d.id AS id, d.kind AS kind, d.name + ' ' + d.title AS called ORDER BY d.key
