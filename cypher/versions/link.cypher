UNWIND $links AS link
MATCH (new:Document {id: link.new})
MATCH (old:Document {id: link.old})
CREATE (new)-[r:$(link.type)]->(old)
SET r = link {.method, .since, .confidence, citations: [], statements: []}
