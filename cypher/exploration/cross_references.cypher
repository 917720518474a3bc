MATCH (later:Finding {workspace: $workspace})-[link:AGREES|CONTRADICTS|EXTENDS|QUALIFIES|DISMISSED]->(earlier)
WHERE $dismissed = (type(link) = 'DISMISSED')
  AND ($type IS NULL OR coalesce(link.type, type(link)) = $type)
  AND ($document IS NULL OR later.document = $document OR earlier.document = $document)
  AND ($finding IS NULL OR later.id = $finding OR earlier.id = $finding)
  AND ($entity IS NULL
    OR EXISTS { (later)-[:ABOUT]->(:Entity {id: $entity}) }
    OR EXISTS { (earlier)-[:ABOUT]->(:Entity {id: $entity}) })
WITH link ORDER BY link.confidence * (later.salience + earlier.salience) DESC, later.id, earlier.id
WITH collect(link) AS found
RETURN size(found) AS total, [link IN found[$offset..$end] | {later: startNode(link).id, earlier: endNode(link).id}] AS items
