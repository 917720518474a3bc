// Gives no row if either has been replaced, or the two parted, since they were read.
MATCH (new:Document {id: $new})-[:SUPERSEDES|EDITION_OF]->(old:Document {id: $old})
WHERE new.sha256 = $hashes[new.id] AND old.sha256 = $hashes[old.id]
MERGE (new)-[done:ALIGNED_WITH]->(old)
SET done.by_model = $by_model
RETURN true AS is_marked
