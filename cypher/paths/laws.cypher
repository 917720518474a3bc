// The governing laws whose names begin so: "England" is also "England and Wales".
MATCH (d:Document {workspace: $workspace}) WHERE toLower(d.governing_law) STARTS WITH $name
RETURN DISTINCT 'value:' + d.governing_law AS id ORDER BY id
