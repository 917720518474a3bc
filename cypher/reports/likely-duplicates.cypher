// Likely duplicates
// Documents with the same bytes, and pairs in which most of the shorter one's passages stand word for word in the other.
// @param least_share number = 0.5 | Of the shorter document's passages
// @param limit integer = 1000 | The most rows to give
MATCH (d:Document {workspace: $workspace})-[:CONTAINS]->(p:Passage)
WITH p.text AS text, collect(DISTINCT d) AS holders
// What more documents than this share is boilerplate. Exact copies are found however many there are.
WHERE 1 < size(holders) <= 20
UNWIND holders AS a
UNWIND holders AS b
WITH a, b, count(*) AS shared WHERE a.key < b.key AND a.sha256 <> b.sha256
WITH a, b, shared, COUNT { (a)-[:CONTAINS]->(:Passage) } AS of_a, COUNT { (b)-[:CONTAINS]->(:Passage) } AS of_b
WITH collect({a: a, b: b, share: toFloat(shared) / CASE WHEN of_a < of_b THEN of_a ELSE of_b END}) AS alike
UNWIND alike + COLLECT {
  MATCH (b:Document {workspace: $workspace})-[:DUPLICATES]->(a) RETURN {a: a, b: b, share: 1.0}
} AS pair
WITH pair.a AS a, pair.b AS b, pair.share AS share WHERE share >= $least_share
RETURN a.name AS document, b.name AS other_document, a.sha256 = b.sha256 AS same_bytes, round(share, 2) AS shared_passages,
  EXISTS { (a)-[:SUPERSEDES]-(b) } AS is_a_version, a.id AS document_id, b.id AS other_document_id
ORDER BY same_bytes DESC, shared_passages DESC, document, other_document
LIMIT $limit
