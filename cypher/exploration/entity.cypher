MATCH (e:Entity {id: $id}) WHERE e.workspace = $workspace
RETURN e {.id, .name, .type, .aliases, .confidence, .first_seen, .last_seen, .mentions, .salience, documents: COUNT { (e)<-[:MENTIONS]-(:Document) }} AS entity,
  COLLECT {
    MATCH (e)<-[:REFERS_TO]-(m:Mention)<-[:NAMES]-(d)
    WITH d, sum(size(m.passages)) AS passages ORDER BY passages DESC, d.key LIMIT $most
    RETURN {document: d.name, document_id: d.id, passages: passages}
  } AS named_in
