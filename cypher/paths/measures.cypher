// What the documents give figures for, of these entities.
MATCH (e:Entity)<-[:ABOUT]-(f:Finding) WHERE e.id IN $ids AND f.value IS NOT NULL
RETURN DISTINCT f.measure AS measure
