// The links between these [later, earlier] findings. A conflict with a replaced document is a change.
UNWIND $ends AS ends
MATCH (later:Finding {id: ends[0]})-[link:AGREES|CONTRADICTS|EXTENDS|QUALIFIES|DISMISSED]->(earlier:Finding {id: ends[1]})
MATCH (d:Document)-[:STATES]->(later), (other:Document)-[:STATES]->(earlier)
WITH *, coalesce(link.type, type(link)) AS type
RETURN link.id AS id, later.id AS later, earlier.id AS earlier, type,
  link.confidence AS confidence, link.explanation AS explanation, link.method AS method, link.review AS review,
  type = 'CONTRADICTS' AND d <> other AND any(side IN [d, other] WHERE EXISTS {
    (side)-[:DUPLICATES*0..2]-(:Document)<-[:SUPERSEDES]-(:Document)
  }) AS is_change
