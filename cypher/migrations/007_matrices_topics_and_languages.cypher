// Only the passages of a workspace with other languages than English have this vector.
CREATE VECTOR INDEX passage_meaning_multilingual IF NOT EXISTS FOR (n:Passage) ON n.multilingual_embedding
OPTIONS {indexConfig: {`vector.similarity_function`: 'cosine'}};

CREATE CONSTRAINT matrix_id IF NOT EXISTS FOR (n:Matrix) REQUIRE n.id IS UNIQUE;
CREATE INDEX matrix_workspace IF NOT EXISTS FOR (n:Matrix) ON (n.workspace);
CREATE CONSTRAINT cell_id IF NOT EXISTS FOR (n:Cell) REQUIRE n.id IS UNIQUE;
CREATE INDEX cell_workspace IF NOT EXISTS FOR (n:Cell) ON (n.workspace);
CALL db.awaitIndexes(300);
// An estimate, which stands until the document is read again. See graph/documents/salience.py.
MATCH (m:Mention) WHERE m.salience IS NULL
CALL (m) {
  WITH m, CASE WHEN m.type IN ['MONEY', 'DATE'] THEN 0.1 ELSE m.confidence END AS weight
  SET m.salience = round(64 * weight * log(1 + size(m.passages)) / log(2)) / 64
} IN TRANSACTIONS;
MATCH (e:Entity) WHERE e.salience IS NULL
CALL (e) {
  MATCH (e)<-[:REFERS_TO]-(m)
  WITH e, sum(m.salience) AS salience
  SET e.salience = salience
} IN TRANSACTIONS;
CREATE CONSTRAINT topic_id IF NOT EXISTS FOR (n:Topic) REQUIRE n.id IS UNIQUE;
CREATE INDEX topic_workspace IF NOT EXISTS FOR (n:Topic) ON (n.workspace);
CREATE INDEX spelling_address_key IF NOT EXISTS FOR (n:Spelling) ON (n.address_key);
CREATE INDEX spelling_letters_key IF NOT EXISTS FOR (n:Spelling) ON (n.letters_key);
CREATE INDEX document_message_id IF NOT EXISTS FOR (n:Document) ON (n.message_id);
CREATE INDEX document_in_reply_to IF NOT EXISTS FOR (n:Document) ON (n.in_reply_to);
CALL db.awaitIndexes(300);
// Spellings are filed under more keys, and relationships have their times. See graph/upgrade.py.
MATCH (w:Workspace) WHERE EXISTS {
  MATCH (s:Spelling {workspace: w.workspace})
  WHERE s.letters_key IS NULL AND s.lookup IS NOT NULL AND s.names_document IS NULL AND s.addresses IS NULL
    AND NOT s.name CONTAINS '@'
}
SET w.rebuild_due = true;
