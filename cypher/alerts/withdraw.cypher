UNWIND $lines AS line
WITH line.id AS id, collect(line.at) AS withdrawn
MATCH (a:Alert {id: id})
SET a.lines = [n IN range(0, size(a.lines) - 1) | CASE WHEN n IN withdrawn THEN '' ELSE a.lines[n] END],
  a.sources = [n IN range(0, size(a.sources) - 1) | CASE WHEN n IN withdrawn THEN '' ELSE a.sources[n] END]
