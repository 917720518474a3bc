CYPHER 25
MATCH (p:Passage)
SEARCH p IN (VECTOR INDEX passage_meaning FOR $vector WHERE p.workspace = $workspace LIMIT $limit) SCORE AS score
RETURN p.id AS id, 2 * score - 1 AS cosine
