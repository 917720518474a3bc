MATCH (a {workspace: $workspace})-[r]->(b)
WHERE any(label IN labels(a) WHERE label IN $labels) AND any(label IN labels(b) WHERE label IN $labels)
RETURN a.id AS start, type(r) AS type, b.id AS end, [key IN keys(r) WHERE NOT key IN $hidden | [key, r[key]]] AS properties
