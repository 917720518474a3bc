// The passages of these documents, or of all, in order. None if they have more than $most characters together.
CALL () {
  UNWIND CASE WHEN $documents IS NULL THEN [$workspace] END AS whole MATCH (d:Document {workspace: whole}) RETURN d
  UNION ALL UNWIND $documents AS id MATCH (d:Document {id: id}) RETURN d
}
WITH d WHERE ($with_old OR NOT EXISTS { (:Document)-[:SUPERSEDES]->(d) }) AND ($documents IS NOT NULL OR NOT EXISTS { (d)-[:DUPLICATES]->() })
MATCH (d)-[:CONTAINS]->(p:Passage)
// A passage counts as 20 characters at least, so one more than this many cannot fit, and a large workspace need not be read.
WITH d, p LIMIT $most / 20 + 1
WITH d, p ORDER BY d.date, d.key, p.position
WITH collect(p.id) AS ids, sum(CASE WHEN size(p.text) < 20 THEN 20 ELSE size(p.text) END) AS length WHERE length <= $most
UNWIND ids AS id
RETURN id
