MATCH (e:Event {workspace: $workspace}) RETURN e AS event ORDER BY e.created, e.id
