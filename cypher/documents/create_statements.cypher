UNWIND $rows AS row
MATCH (d:Document {id: row.properties.document})
OPTIONAL MATCH (head_mention:Mention {id: row.head})
OPTIONAL MATCH (tail_mention:Mention {id: row.tail})
WITH row, d, coalesce(head_mention, d) AS head, coalesce(tail_mention, d) AS tail
CREATE (d)-[:ASSERTS]->(s:Statement), (s)-[:HEAD]->(head), (s)-[:TAIL]->(tail)
SET s = row.properties, s.workspace = $workspace
WITH s, row
UNWIND row.citations AS citation
MATCH (c:Citation {id: citation})
CREATE (s)-[:CITES]->(c)
