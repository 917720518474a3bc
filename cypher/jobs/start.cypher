MATCH (job:Job {id: $id, workspace: $workspace})
// Writing first takes the node's lock, so the state cannot change after it is read.
SET job.locked = true REMOVE job.locked
WITH job WHERE job.state IN ['queued', 'running']
SET job.state = 'running', job.attempts = job.attempts + 1, job.started = coalesce(job.started, datetime())
RETURN job.id AS id
