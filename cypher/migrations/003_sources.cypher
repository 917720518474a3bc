CREATE CONSTRAINT failure_id IF NOT EXISTS FOR (n:Failure) REQUIRE n.id IS UNIQUE;
CREATE INDEX failure_workspace IF NOT EXISTS FOR (n:Failure) ON (n.workspace);

// Text indexes, since a document may be given by the end of its path.
CREATE TEXT INDEX document_name IF NOT EXISTS FOR (n:Document) ON (n.name);
CREATE TEXT INDEX document_key IF NOT EXISTS FOR (n:Document) ON (n.key);
CREATE TEXT INDEX document_parent IF NOT EXISTS FOR (n:Document) ON (n.parent);

CALL db.awaitIndexes(300);
