// The documents that get a row. A replaced version, a copy or an amendment has none, unless it was asked for by name.
MATCH (d:Document {workspace: $workspace})
WHERE ($documents IS NULL OR d.id IN $documents) AND ($are_named OR (
  NOT EXISTS { (d)-[:DUPLICATES|AMENDS]->(other) WHERE $documents IS NULL OR other.id IN $documents }
  AND NOT EXISTS { (newer:Document)-[r:SUPERSEDES]->(d) WHERE coalesce(coalesce(r.since, newer.date) <= $as_of, true) }
))
RETURN d {.id, .key, .name, .sha256, .extractor, .extractor_version} AS document,
  COLLECT {
    MATCH (a)-[:AMENDS]->(d) WHERE coalesce(a.date <= $as_of, true)
    RETURN a {.id, .key, .name, .sha256, .extractor, .extractor_version}
    ORDER BY coalesce(a.date, date('9999-12-31')), a.key
  } AS amendments
ORDER BY toLower(d.name), d.key
LIMIT $limit
