MATCH (job:Job {id: $id, workspace: $workspace})
// Writing first takes the node's lock, so the state cannot change after it is read.
SET job.locked = true REMOVE job.locked
WITH job WHERE job.state IN ['queued', 'running']
SET job.cancel_requested = true
WITH job WHERE job.state = 'queued'
SET job.state = 'cancelled', job.finished = datetime()
