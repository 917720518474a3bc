MATCH (new:Document {workspace: $workspace})-[:SUPERSEDES|EDITION_OF]->(old:Document)
WHERE NOT 'unfinished' IN [new.extractor, old.extractor]
  AND NOT EXISTS { (new)-[done:ALIGNED_WITH]->(old) WHERE done.by_model OR NOT $with_model }
RETURN DISTINCT new.id AS new, old.id AS old ORDER BY new, old
