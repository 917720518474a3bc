UNWIND $topics AS row
CREATE (t:Topic) SET t = row.properties
WITH t, row
UNWIND range(0, size(row.documents) - 1) AS position
MATCH (d:Document {id: row.documents[position]})
CREATE (t)-[:INCLUDES {position: position}]->(d)
