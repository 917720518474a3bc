MATCH (job:Job {workspace: $workspace})
OPTIONAL MATCH (job)-[:RESULTED_IN]->(outcome)
DETACH DELETE job, outcome
