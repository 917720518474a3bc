UNWIND $messages AS message
MATCH (d:Document {workspace: $workspace}) WHERE d.key STARTS WITH message + '#' AND d.parent IS NOT NULL
RETURN d.id AS id, d.key AS key, d.name AS name, d.parent AS parent,
  d.sha256 AS sha256, d.extractor AS extractor, d.extractor_version AS extractor_version
ORDER BY key
