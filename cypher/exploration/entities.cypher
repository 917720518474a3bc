// Amounts and dates are listed only when a type or a name asks for them.
MATCH (e:Entity {workspace: $workspace})
WHERE (e.type = $type OR ($type IS NULL AND ($name IS NOT NULL OR NOT e.type IN ['MONEY', 'DATE'])))
  AND ($name IS NULL OR any(alias IN e.aliases WHERE toLower(alias) CONTAINS toLower($name)
    OR all(pattern IN $patterns WHERE normalize(alias, NFKD) =~ pattern)))
  AND ($document IS NULL OR EXISTS { (:Document {id: $document})-[:MENTIONS]->(e) })
WITH e ORDER BY e.salience DESC, e.name, e.id
WITH collect(e) AS found
RETURN size(found) AS total, COLLECT {
  UNWIND found[$offset..$end] AS e
  WITH e, COUNT { (e)<-[:MENTIONS]-(:Document) } AS documents
  RETURN e {.id, .name, .type, .aliases, .confidence, .first_seen, .last_seen, .mentions, .salience, documents: documents}
} AS items
