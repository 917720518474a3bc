MATCH (job:Job {id: $id, workspace: $workspace})
SET job.stage = $stage, job.done = $done, job.total = $total
RETURN job.cancel_requested AS cancel_requested
