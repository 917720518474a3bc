// Takes these mentions, which are about to be unlinked, out of their entities' totals.
UNWIND $mentions AS id
MATCH (d)-[:NAMES]->(m:Mention {id: id})-[:REFERS_TO]->(e:Entity)
WITH e, sum(size(m.passages)) AS count, max(m.confidence) AS best, min(d.date) AS first, max(d.date) AS last,
  sum(m.salience) AS salience
SET e.mentions = e.mentions - count, e.salience = e.salience - salience
// The other mentions are all read only if an extreme goes, and none of them is found to equal it.
WITH e, best, [day IN [first, last] WHERE day = e.first_seen OR day = e.last_seen] AS days
WHERE (best = e.confidence AND NOT EXISTS {
    (e)<-[:REFERS_TO]-(m) WHERE m.confidence = best AND NOT m.id IN $mentions
  })
  OR any(day IN days WHERE NOT EXISTS {
    (e)<-[:REFERS_TO]-(m)<-[:NAMES]-(d) WHERE d.date = day AND NOT m.id IN $mentions
  })
CALL (e) {
  MATCH (e)<-[:REFERS_TO]-(m)<-[:NAMES]-(d) WHERE NOT m.id IN $mentions
  RETURN max(m.confidence) AS confidence, min(d.date) AS first, max(d.date) AS last
}
SET e.confidence = confidence, e.first_seen = first, e.last_seen = last
