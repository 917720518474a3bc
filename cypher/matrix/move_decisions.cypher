MATCH (n:Decision {document_key: $old}) WHERE n.workspace = $workspace AND n.kind = 'cell'
SET n.document_key = $new
