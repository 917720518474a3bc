CREATE INDEX spelling_initials_block IF NOT EXISTS FOR (n:Spelling) ON (n.initials_block);
CREATE INDEX spelling_outline_key IF NOT EXISTS FOR (n:Spelling) ON (n.outline_key);
CREATE INDEX spelling_doi_key IF NOT EXISTS FOR (n:Spelling) ON (n.doi_key);
CREATE INDEX spelling_arxiv_key IF NOT EXISTS FOR (n:Spelling) ON (n.arxiv_key);
CREATE INDEX spelling_name_id IF NOT EXISTS FOR (n:Spelling) ON (n.name_id);
CREATE INDEX spelling_namesake_id IF NOT EXISTS FOR (n:Spelling) ON (n.namesake_id);
CREATE INDEX decision_subject IF NOT EXISTS FOR (n:Decision) ON (n.subject);
CREATE INDEX decision_other IF NOT EXISTS FOR (n:Decision) ON (n.other);
CREATE INDEX decision_document_key IF NOT EXISTS FOR (n:Decision) ON (n.document_key);

CALL db.awaitIndexes(300);
