// All that a report on these documents follows from, other than its brief.
RETURN COLLECT {
  MATCH (d:Document) WHERE d.id IN $ids
  RETURN [d.id, d.sha256, d.extractor, d.extractor_version, d.kind, COUNT { ()-[:SUPERSEDES]->(d) }] ORDER BY d.id
} AS documents, COLLECT {
  MATCH (decision:Decision {workspace: $workspace}) RETURN [decision.id, decision.kind] ORDER BY decision.id
} AS decisions
