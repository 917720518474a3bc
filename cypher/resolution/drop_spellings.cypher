MATCH (d:Document)-[:NAMES*0..1]->()-[known:KNOWN_AS]->(s) WHERE d.id IN $ids
WITH s, collect(known) AS uses
FOREACH (known IN uses | DELETE known)
WITH s WHERE NOT EXISTS { (s)<-[:KNOWN_AS]-() }
RETURN DISTINCT s.block AS block
