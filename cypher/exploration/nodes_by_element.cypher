UNWIND $ids AS element
MATCH (n) WHERE elementId(n) = element
RETURN element, labels(n) AS labels, n AS node
