MATCH (h:Health {document: $old})
CALL () { MATCH (replaced:Health {document: $document}) DELETE replaced }
SET h.id = $id, h.document = $document
