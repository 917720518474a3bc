MATCH (e:Entity {workspace: $workspace})
WHERE e.type <> 'MONEY' AND e.type <> 'DATE'
  AND NOT EXISTS { MATCH (s:Spelling {namesake_id: e.id}) WHERE s.apart_in IS NOT NULL }
RETURN e.id AS id, e.type AS type, coalesce(e.title, e.name) AS name, coalesce(e.mentions, 0) AS mentions
