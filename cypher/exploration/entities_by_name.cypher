MATCH (e:Entity {workspace: $workspace})
WHERE any(alias IN e.aliases WHERE toLower(alias) = toLower($name))
RETURN e {.id, .name, .type} AS entity,
  COLLECT { MATCH (e)-[:WORKS_AT]->(employer) RETURN employer.name ORDER BY employer.name } AS employers
ORDER BY e.name, e.id
