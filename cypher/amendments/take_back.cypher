// Gives each amended contract the terms that it was signed with.
MATCH (d:Document {workspace: $workspace}) WHERE d.as_signed IS NOT NULL
CALL (d) { MATCH (d)-[:STIPULATES]->(c) WHERE c.document <> d.id WITH DISTINCT c DETACH DELETE c }
CALL (d) { MATCH (d)-[r:ONCE_STIPULATED]->(c) CREATE (d)-[:STIPULATES {name: r.name}]->(c) DELETE r }
CALL (d) { MATCH (d)<-[r:AMENDS]-() DELETE r }
RETURN d.id AS id, d.as_signed AS as_signed
