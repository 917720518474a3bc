// Those in other languages come first, as the English ones can be found meanwhile.
MATCH (d:Document {workspace: $workspace})-[:CONTAINS]->(p:Passage) WHERE p.multilingual_embedding IS NULL
WITH d, count(p) AS passages
RETURN d.id AS id, passages ORDER BY coalesce(d.languages, ['en']) = ['en'], id
