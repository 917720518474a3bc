MATCH (:Workspace {id: $workspace_id})
CREATE (job:Job) SET job = $properties
SET job += {
  workspace: $workspace, name: job.kind + ' ' + job.files[0], state: 'queued', cancel_requested: false,
  attempts: 0, created: datetime()
}
