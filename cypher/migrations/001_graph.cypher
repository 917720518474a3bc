CREATE CONSTRAINT workspace_id IF NOT EXISTS FOR (n:Workspace) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT decision_id IF NOT EXISTS FOR (n:Decision) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT document_id IF NOT EXISTS FOR (n:Document) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT passage_id IF NOT EXISTS FOR (n:Passage) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT finding_id IF NOT EXISTS FOR (n:Finding) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT citation_id IF NOT EXISTS FOR (n:Citation) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT mention_id IF NOT EXISTS FOR (n:Mention) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT statement_id IF NOT EXISTS FOR (n:Statement) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT entity_id IF NOT EXISTS FOR (n:Entity) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT spelling_id IF NOT EXISTS FOR (n:Spelling) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT bucket_id IF NOT EXISTS FOR (n:Bucket) REQUIRE n.id IS UNIQUE;

CREATE INDEX decision_workspace IF NOT EXISTS FOR (n:Decision) ON (n.workspace);
CREATE INDEX document_workspace IF NOT EXISTS FOR (n:Document) ON (n.workspace);
CREATE INDEX finding_workspace IF NOT EXISTS FOR (n:Finding) ON (n.workspace);
CREATE INDEX entity_workspace IF NOT EXISTS FOR (n:Entity) ON (n.workspace);
CREATE INDEX spelling_workspace IF NOT EXISTS FOR (n:Spelling) ON (n.workspace);
CREATE INDEX bucket_workspace IF NOT EXISTS FOR (n:Bucket) ON (n.workspace);

CREATE INDEX document_sha256 IF NOT EXISTS FOR (n:Document) ON (n.sha256);
CREATE INDEX finding_bucket IF NOT EXISTS FOR (n:Finding) ON (n.bucket);
CREATE INDEX finding_topic_bucket IF NOT EXISTS FOR (n:Finding) ON (n.topic_bucket);
CREATE INDEX spelling_block IF NOT EXISTS FOR (n:Spelling) ON (n.block);
CREATE INDEX spelling_short_block IF NOT EXISTS FOR (n:Spelling) ON (n.short_block);
CREATE INDEX spelling_lookup IF NOT EXISTS FOR (n:Spelling) ON (n.lookup);
CREATE INDEX spelling_bare_lookup IF NOT EXISTS FOR (n:Spelling) ON (n.bare_lookup);

// The english analyzer stems but keeps accents, so `indexed` holds the words already folded.
CREATE FULLTEXT INDEX passage_words IF NOT EXISTS FOR (n:Passage) ON EACH [n.indexed, n.workspace_id]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'english'}};

CALL db.awaitIndexes(300);
