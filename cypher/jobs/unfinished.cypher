// Of every workspace.
MATCH (job:Job) WHERE job.state IN ['queued', 'running'] AND job.home = $home
RETURN job.workspace AS workspace, job.id AS id
ORDER BY job.created, id
