MATCH (e:Event {workspace: $workspace}) WHERE $kinds IS NULL OR e.kind IN $kinds
RETURN e AS event ORDER BY e.created, e.id
