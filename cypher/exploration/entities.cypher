MATCH (e:Entity {workspace: $workspace})
WHERE ($type IS NULL OR e.type = $type)
  AND ($name IS NULL OR any(alias IN e.aliases WHERE toLower(alias) CONTAINS toLower($name)))
  AND ($document IS NULL OR EXISTS { (:Document {id: $document})-[:MENTIONS]->(e) })
WITH e, COUNT { (e)<-[:MENTIONS]-(:Document) } AS documents
ORDER BY documents DESC, e.name, e.id
WITH collect({entity: e, documents: documents}) AS found
RETURN size(found) AS total, COLLECT {
  UNWIND found[$offset..$end] AS each
  WITH each.entity AS e, each.documents AS documents
  RETURN e {.id, .name, .type, .aliases, .confidence, .first_seen, .last_seen, .mentions, documents: documents}
} AS items
