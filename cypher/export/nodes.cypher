MATCH (n {workspace: $workspace})
WHERE any(label IN labels(n) WHERE label IN $labels)
RETURN labels(n) AS labels, [key IN keys(n) WHERE NOT key IN $hidden | [key, n[key]]] AS properties
