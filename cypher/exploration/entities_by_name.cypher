MATCH (e:Entity {workspace: $workspace})
WHERE any(alias IN e.aliases WHERE toLower(alias) = toLower($name))
RETURN e {.id, .name, .type} AS entity
ORDER BY e.name, e.id
