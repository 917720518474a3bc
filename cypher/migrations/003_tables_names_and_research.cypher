CREATE CONSTRAINT table_id IF NOT EXISTS FOR (n:Table) REQUIRE n.id IS UNIQUE;
CREATE INDEX table_workspace IF NOT EXISTS FOR (n:Table) ON (n.workspace);

CREATE CONSTRAINT failure_id IF NOT EXISTS FOR (n:Failure) REQUIRE n.id IS UNIQUE;
CREATE INDEX failure_workspace IF NOT EXISTS FOR (n:Failure) ON (n.workspace);

// Text indexes, since a document may be given by the end of its path.
CREATE TEXT INDEX document_name IF NOT EXISTS FOR (n:Document) ON (n.name);
CREATE TEXT INDEX document_key IF NOT EXISTS FOR (n:Document) ON (n.key);
CREATE TEXT INDEX document_parent IF NOT EXISTS FOR (n:Document) ON (n.parent);

CREATE INDEX spelling_initials_block IF NOT EXISTS FOR (n:Spelling) ON (n.initials_block);
CREATE INDEX spelling_outline_key IF NOT EXISTS FOR (n:Spelling) ON (n.outline_key);
CREATE INDEX spelling_doi_key IF NOT EXISTS FOR (n:Spelling) ON (n.doi_key);
CREATE INDEX spelling_arxiv_key IF NOT EXISTS FOR (n:Spelling) ON (n.arxiv_key);
CREATE INDEX spelling_name_id IF NOT EXISTS FOR (n:Spelling) ON (n.name_id);
CREATE INDEX spelling_namesake_id IF NOT EXISTS FOR (n:Spelling) ON (n.namesake_id);
CREATE INDEX decision_subject IF NOT EXISTS FOR (n:Decision) ON (n.subject);
CREATE INDEX decision_other IF NOT EXISTS FOR (n:Decision) ON (n.other);
CREATE INDEX decision_document_key IF NOT EXISTS FOR (n:Decision) ON (n.document_key);

CREATE INDEX finding_twin_bucket IF NOT EXISTS FOR (n:Finding) ON (n.twin_bucket);

CREATE CONSTRAINT research_id IF NOT EXISTS FOR (n:Research) REQUIRE n.id IS UNIQUE;
CREATE INDEX research_workspace IF NOT EXISTS FOR (n:Research) ON (n.workspace);
CREATE INDEX research_state IF NOT EXISTS FOR (n:Research) ON (n.state);

CALL db.awaitIndexes(300);

// Names are resolved by other keys now, and entities count their mentions. See graph/upgrade.py.
MATCH (w:Workspace) WHERE EXISTS { (e:Entity {workspace: w.workspace}) WHERE e.mentions IS NULL }
SET w.rebuild_due = true;
