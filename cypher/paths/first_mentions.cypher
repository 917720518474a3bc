// Where each of these entities is first named, or each of these documents begins.
CALL () {
  MATCH (n:Entity)<-[:REFERS_TO]-(m)<-[:NAMES]-(d:Document)
  WHERE n.id IN $ids AND size(m.passages) > 0 AND ($documents IS NULL OR d.id IN $documents)
  RETURN n, d, m.passages[0] AS passage, m.spellings AS spellings
  UNION
  MATCH (n:Document)-[:CONTAINS]->(p:Passage {position: 0}) WHERE n.id IN $ids
  RETURN n, n AS d, p.id AS passage, [] AS spellings
}
WITH n, d, passage, spellings ORDER BY d.key, passage
WITH n, collect({document: d.name, passage: passage, spellings: spellings})[0] AS first
RETURN n.id AS id, first.document AS document, first.passage AS passage, first.spellings AS spellings
ORDER BY n.name, id
