MATCH (j:Job) WHERE j.id IN $ids AND j.workspace = $workspace
WITH j ORDER BY j.created DESC, j.id
RETURN j {
  .id, .kind, .state, .member, .files, .error, .cancel_requested, .attempts, .created, .started, .finished,
  progress: CASE WHEN j.stage IS NOT NULL THEN j {.stage, .done, .total} END,
  outcomes: COLLECT {
    MATCH (j)-[:RESULTED_IN]->(outcome)
    WITH outcome.status AS status, count(*) AS count
    RETURN [status, count] ORDER BY status
  }
} AS job
