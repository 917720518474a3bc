// The governing laws that are called this, by name or in a contract's own words.
MATCH (d:Document {workspace: $workspace})-[:STIPULATES {name: 'governing_law'}]->(c)
WHERE toLower(d.governing_law) STARTS WITH $name OR toLower(c.quote) CONTAINS $name + ' law'
RETURN DISTINCT 'value:' + d.governing_law AS id ORDER BY id
