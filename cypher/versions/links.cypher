// A link that a document states has no method.
MATCH (new:Document {workspace: $workspace})-[r:SUPERSEDES|EDITION_OF]->(old:Document)
RETURN old.id AS old, new.id AS new, type(r) AS type, r.method AS method, r.since AS since
