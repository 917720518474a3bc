// Each finding in a conflict, and each that agrees with one, in order of time.
MATCH (disputed:Finding {workspace: $workspace})-[link:CONTRADICTS|DISMISSED]-()
WHERE CASE WHEN $dismissed THEN link.type = 'CONTRADICTS' ELSE link:CONTRADICTS END
WITH DISTINCT disputed
MATCH (disputed)-[:AGREES*0..1]-(f)
WITH DISTINCT f
MATCH (d:Document)-[:STATES]->(f)-[:CITES]->(c)-[:IN]->(p)
RETURN f.id AS id, f.written AS written, f.value AS value, d.sha256 AS sha256,
  COLLECT { MATCH (f)-[:AGREES]-(other) RETURN other.id } AS agreeing,
  COLLECT {
    MATCH (f)-[link:CONTRADICTS|DISMISSED]->(other)
    WHERE CASE WHEN $dismissed THEN link.type = 'CONTRADICTS' ELSE link:CONTRADICTS END
    RETURN other.id ORDER BY other.id
  } AS opposed
ORDER BY coalesce(d.date, date('0001-01-01')), d.key, p.position, c.start, f.id
