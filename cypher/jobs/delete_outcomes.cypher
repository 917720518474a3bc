MATCH (:Job {workspace: $workspace})-[:RESULTED_IN]->(outcome)
WITH outcome LIMIT 5000
DETACH DELETE outcome
RETURN count(*) AS deleted
