// Of every workspace, even one whose own node is gone.
MATCH (n) WHERE n.workspace IS :: STRING NOT NULL AND any(label IN labels(n) WHERE label IN $labels)
RETURN n.workspace AS name, count(n.restoring) > 0 AS is_restoring ORDER BY name
