MATCH (:Job {id: $id, workspace: $workspace})-[:RESULTED_IN]->(outcome) RETURN DISTINCT outcome.file AS file
