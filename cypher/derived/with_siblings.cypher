// Mentions of one document that refer to one entity share its MENTIONS and ABOUT relationships.
// So a mention that moves is linked again together with those that it leaves, and those that it joins.
MATCH (d)-[:NAMES]->(m:Mention) WHERE m.id IN $mentions
UNWIND [(m)-[:REFERS_TO]->(old) | old.id] + [(m)-[:KNOWN_AS]->(s) | s.targets][0] AS target
WITH d, collect(DISTINCT target) AS targets
MATCH (d)-[:NAMES]->(sibling)-[:REFERS_TO]->(target) WHERE target.id IN targets
RETURN DISTINCT sibling.id AS id
