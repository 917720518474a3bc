CYPHER 25
// A whole hybrid search in one round trip. It ranks as `fused` does, and finds nothing in a workspace too small for the index.
CALL () {
  CALL db.index.fulltext.queryNodes('passage_words', $query, {limit: 2 * $depth}) YIELD node, score WHERE score > 0
  RETURN collect(node) AS by_keyword
}
CALL () {
  MATCH (p:Passage) SEARCH p IN (VECTOR INDEX passage_meaning FOR $vector WHERE p.workspace = $workspace LIMIT $depth)
  RETURN collect(p) AS by_meaning
}
WITH by_keyword + by_meaning AS found, size(by_keyword) AS keywords WHERE size(by_meaning) = $depth
UNWIND range(0, size(found) - 1) AS place
WITH found[place] AS p, sum(1.0 / ($offset + CASE WHEN place < keywords THEN place ELSE place - keywords END)) AS score, min(place) AS first
ORDER BY score DESC, first LIMIT $k
MATCH (d)-[:CONTAINS]->(p)
RETURN d.name AS document, d.key AS key, d.title AS title, p.page AS page, p.section AS section, p.text AS text,
  round(score, 4) AS score, p.id AS passage, [] AS path,
  COLLECT { MATCH (newer)-[:SUPERSEDES]->(d) WHERE newer:Document RETURN newer.name ORDER BY newer.name } AS superseded_by,
  COLLECT {
    MATCH (p)-[:MENTIONS]->(e) WHERE NOT e.type IN ['DATE', 'MONEY'] RETURN DISTINCT e.name AS name ORDER BY name
  } AS entities
