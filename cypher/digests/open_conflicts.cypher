// Those that nobody has confirmed or dismissed, less the changes between versions.
MATCH (d:Document {workspace: $workspace})-[:STATES]->()-[link:CONTRADICTS]->()<-[:STATES]-(other)
WHERE link.review IS NULL AND NOT EXISTS { (d)-[:SUPERSEDES]-(other) }
RETURN count(DISTINCT link.explanation) AS open
