MATCH (subject)-[r:DEADLINE]->(day:Date {workspace: $workspace})
WITH *, day.date + CASE day.precision
  WHEN 'year' THEN duration('P1Y') WHEN 'quarter' THEN duration('P3M') WHEN 'month' THEN duration('P1M') ELSE duration('P1D')
END AS over
WHERE over > $today
UNWIND r.citations AS id
MATCH (c:Citation {id: id})
MATCH (d:Document {id: c.document}) WHERE NOT EXISTS { (d)<-[:SUPERSEDES]-() }
WITH * ORDER BY coalesce(d.date, date('0001-01-01')) DESC, c.id
WITH subject, day, over, collect(c.id)[0] AS citation
ORDER BY over, subject.name LIMIT $most
RETURN subject {.id, .name, .type} AS subject, day.date AS date, day.name AS written, citation
