// Those with a spelling that holds the name, or each of its words. The shortest fit best, and so are never cut.
MATCH (e:Entity {workspace: $workspace})
WHERE any(alias IN e.aliases WHERE toLower(alias) CONTAINS toLower($name)
    OR all(pattern IN $patterns WHERE normalize(alias, NFKD) =~ pattern))
WITH e ORDER BY any(alias IN e.aliases WHERE size(alias) <= size($name) + 1) DESC, e.salience DESC, e.id LIMIT 500
RETURN e {.id, .name, .type, .aliases} AS entity,
  COLLECT { MATCH (e)-[:WORKS_AT]->(employer) RETURN employer.name ORDER BY employer.name } AS employers
ORDER BY e.salience DESC, e.name, e.id
