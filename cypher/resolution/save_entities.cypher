UNWIND $entities AS row
MERGE (e:Entity {id: row.properties.id})
SET e += row.properties, e.workspace = $workspace, e:$(row.label)
