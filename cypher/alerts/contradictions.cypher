MATCH (later:Finding {workspace: $workspace})-[link:CONTRADICTS]->(earlier:Finding)
MATCH (d:Document)-[:STATES]->(later)-[:CITES]->(a), (other:Document)-[:STATES]->(earlier)-[:CITES]->(b)
// With a replaced document on either side, it is a change and no conflict.
WHERE d = other OR NOT EXISTS {
  MATCH (side)-[:DUPLICATES*0..2]-(:Document)<-[:SUPERSEDES]-(:Document) WHERE side IN [d, other]
}
RETURN coalesce(link.id, a.quote + b.quote) AS id, link.explanation AS explanation,
  // Pairs that set the same two values of one measure against each other are one piece of news.
  CASE WHEN later.bucket = earlier.bucket THEN later.bucket + ' ' + toString(earlier.value) + ' ' + toString(later.value) END AS topic,
  link.confidence * (later.salience + earlier.salience) AS weight,
  COLLECT { MATCH (later)-[:ABOUT]->(e) RETURN e.id } + COLLECT { MATCH (earlier)-[:ABOUT]->(e) RETURN e.id } AS about,
  a {.quote, .page, document: d.name, document_id: d.id} AS later,
  b {.quote, .page, document: other.name, document_id: other.id} AS earlier
ORDER BY weight DESC, id
