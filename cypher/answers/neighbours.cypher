UNWIND $passages AS id
MATCH (own:Passage {id: id})<-[:CONTAINS]-()-[:CONTAINS]->(p:Passage) WHERE abs(p.position - own.position) = 1
RETURN p.id AS id
