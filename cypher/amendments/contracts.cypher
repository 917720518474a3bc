// The current contracts, with what an amendment may know them by.
MATCH (d:Document {workspace: $workspace, kind: 'contract'})
WHERE d.computed IS NOT NULL AND NOT EXISTS { (:Document)-[:SUPERSEDES]->(d) } AND NOT EXISTS { (d)-[:DUPLICATES]->() }
RETURN d.id AS id, d.title AS title, d.date AS date,
  COLLECT { MATCH (party)-[:SIGNED]->(d) RETURN party.id } AS parties,
  COLLECT { MATCH (d)-[:CONTAINS]->(p:Passage) WHERE p.position < 3 RETURN p.text ORDER BY p.position } AS opening,
  COLLECT {
    MATCH (d)-[:CONTAINS]->(p:Passage)-[:MENTIONS]->(day:Date {precision: 'day'}) WHERE p.position < 3 RETURN day.date
  } AS days
