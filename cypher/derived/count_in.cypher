// Adds these mentions, which were just linked, to their entities' totals.
UNWIND $mentions AS id
MATCH (d)-[:NAMES]->(m:Mention {id: id})-[:REFERS_TO]->(e:Entity)
WITH e, sum(size(m.passages)) AS count, max(m.confidence) AS confidence, min(d.date) AS first, max(d.date) AS last,
  sum(m.salience) AS salience
SET e.mentions = coalesce(e.mentions, 0) + count, e.salience = coalesce(e.salience, 0.0) + salience,
  e.confidence = CASE WHEN e.confidence >= confidence THEN e.confidence ELSE confidence END,
  e.first_seen = CASE WHEN e.first_seen <= first THEN e.first_seen ELSE coalesce(first, e.first_seen) END,
  e.last_seen = CASE WHEN e.last_seen >= last THEN e.last_seen ELSE coalesce(last, e.last_seen) END
