// Of every workspace. Neo4j keeps the count of a label, and the states are indexed.
RETURN COUNT { (:Workspace) } AS workspaces, COUNT { (:Document) } AS documents,
  COUNT { (:Passage) } AS passages, COUNT { (:Finding) } AS findings, COUNT { (:Entity) } AS entities,
  COLLECT { MATCH (j:Job) WHERE j.state IS NOT NULL WITH j.state AS state, count(*) AS n RETURN [state, n] } AS jobs,
  COLLECT {
    MATCH (r:Research) WHERE r.state IS NOT NULL WITH r.state AS state, count(*) AS n RETURN [state, n]
  } AS researches
