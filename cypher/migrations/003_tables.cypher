CREATE CONSTRAINT table_id IF NOT EXISTS FOR (n:Table) REQUIRE n.id IS UNIQUE;
CREATE INDEX table_workspace IF NOT EXISTS FOR (n:Table) ON (n.workspace);

CALL db.awaitIndexes(300);
