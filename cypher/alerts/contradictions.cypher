MATCH (later:Finding {workspace: $workspace})-[link:CONTRADICTS]->(earlier:Finding)
MATCH (d:Document)-[:STATES]->(later)-[:CITES]->(a), (other:Document)-[:STATES]->(earlier)-[:CITES]->(b)
WHERE d = other OR NOT EXISTS {
  MATCH (d)-[:DUPLICATES*0..2]-(new:Document), (other)-[:DUPLICATES*0..2]-(old:Document)
  WHERE EXISTS { (new)-[:SUPERSEDES*1..5]->(old) } OR EXISTS { (old)-[:SUPERSEDES*1..5]->(new) }
}
RETURN coalesce(link.id, a.quote + b.quote) AS id, link.explanation AS explanation,
  link.confidence * (later.salience + earlier.salience) AS weight,
  COLLECT { MATCH (later)-[:ABOUT]->(e) RETURN e.id } + COLLECT { MATCH (earlier)-[:ABOUT]->(e) RETURN e.id } AS about,
  a {.quote, .page, document: d.name, document_id: d.id} AS later,
  b {.quote, .page, document: other.name, document_id: other.id} AS earlier
ORDER BY weight DESC, id
