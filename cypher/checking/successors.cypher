MATCH (newer:Document)-[:SUPERSEDES*1..20]->(:Document {id: $id}) WHERE newer.id IN $documents
RETURN newer.id AS id LIMIT 1
