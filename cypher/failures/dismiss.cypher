CALL () {
  MATCH (f:Failure) WHERE f.id IN $ids AND f.workspace = $workspace
  DELETE f
}
MATCH (outcome:JobOutcome {workspace: $workspace, unresolved: true}) WHERE outcome.document IN $ids
REMOVE outcome.unresolved
