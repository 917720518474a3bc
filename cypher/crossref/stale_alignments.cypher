MATCH (new:Document {workspace: $workspace})-[:ALIGNED_WITH]->(old:Document)
WHERE NOT EXISTS { (new)-[:SUPERSEDES|EDITION_OF]->(old) }
RETURN new.id AS new, old.id AS old
