MATCH (d:Document {workspace: $workspace, pending: true}) WHERE d.extractor = 'unfinished'
RETURN count(d) AS documents
