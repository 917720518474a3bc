// For each document, the nearest person who has not left.
UNWIND $ids AS id
MATCH (d:Document {id: id})
CALL (d) {
  CALL (d) {
    MATCH (d)<-[:AUTHORED]-(author)-[:REPORTS_TO]->(person:Person)
    RETURN person, 1 AS rank, 'manages its author, ' + author.name AS reason
    UNION ALL
    MATCH (d)<-[:SUPERSEDES]-(newer)<-[:AUTHORED]-(person:Person)
    RETURN person, 2 AS rank, 'wrote its successor, ' + newer.name AS reason
    UNION ALL
    MATCH (d)<-[r:SIGNED|RELATED_TO]-(person:Person) WHERE type(r) = 'SIGNED' OR r.label = 'signatory of'
    RETURN person, 3 AS rank, 'signed it' AS reason
    UNION ALL
    MATCH (d)-[:STATES]->()<-[:CONTRADICTS]-()<-[:STATES]-(other)<-[:AUTHORED]-(person:Person)
    RETURN person, 4 AS rank, 'wrote ' + other.name + ', which contradicts it' AS reason
    UNION ALL
    MATCH (d)-[:REFERENCES]-(other:Document)<-[:AUTHORED]-(person:Person)
    RETURN person, 5 AS rank,
      'wrote ' + other.name + CASE WHEN EXISTS { (other)-[:REFERENCES]->(d) } THEN ', which cites it' ELSE ', which it cites' END AS reason
    UNION ALL
    MATCH (d)-[:MENTIONS]->(subject:Project|Product) WHERE COUNT { (subject)<-[:MENTIONS]-() } <= $most
    MATCH (subject)<-[:ABOUT]-(:Document)<-[:AUTHORED]-(person:Person)
    RETURN person, 6 AS rank, 'wrote about ' + subject.name AS reason
  }
  WITH person, rank, reason WHERE NOT person.id IN $departed
  WITH person, rank, min(reason) AS reason, count(*) AS ties
  RETURN person, reason ORDER BY rank, ties DESC, person.name, person.id LIMIT 1
}
RETURN id AS document, person.id AS id, person.name AS name, reason
