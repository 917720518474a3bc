// Replaces what was said of a cell. Without a $decision, it is only taken back.
MATCH (d:Document {id: $document})
CALL (d) {
  MATCH (old:Decision {document_key: d.key}) WHERE old.workspace = $workspace AND old.kind = 'cell' AND old.question = $question
  DELETE old
}
WITH d WHERE $decision IS NOT NULL
CREATE (new:Decision {id: randomUUID(), workspace: $workspace, kind: 'cell', name: 'cell', document_key: d.key, question: $question})
SET new += $decision, new.sha256 = d.sha256
