MATCH (n:Decision) WHERE n.document_key IN $keys AND n.workspace = $workspace AND n.kind = 'cell'
RETURN n.document_key AS key, n.question AS question, n.value AS value, n.confirms AS confirms, n.sha256 AS sha256
