MATCH (j:Job) WHERE j.id IN $ids AND j.workspace = $workspace
// On its own, as Neo4j 5.26 takes a count within the map below for a grouping of the job.
CALL (j) {
  MATCH (j)-[:RESULTED_IN]->(outcome)
  WITH outcome.status AS status, count(*) AS count ORDER BY status
  RETURN collect([status, count]) AS outcomes
}
WITH j, outcomes ORDER BY j.created DESC, j.id
RETURN j {
  .id, .kind, .state, .member, .files, .error, .cancel_requested, .attempts, .created, .started, .finished,
  progress: CASE WHEN j.stage IS NOT NULL THEN j {.stage, .done, .total} END,
  outcomes: outcomes
} AS job
