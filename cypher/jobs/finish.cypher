MATCH (job:Job {id: $id, workspace: $workspace})
SET job.state = $state, job.error = $error, job.finished = datetime()
