MATCH (job:Job {workspace: $workspace}) WHERE $state IS NULL OR job.state = $state
WITH job ORDER BY job.created DESC, job.id
WITH collect(job) AS found
RETURN size(found) AS total, [job IN found[$offset..$end] | job {.id}] AS items
