// A document that has been replaced meanwhile has other passages, and is left as it is.
UNWIND $rows AS row
MATCH (:Document {id: row.id, sha256: row.sha256})
UNWIND row.passages AS passage
MATCH (p:Passage {id: passage.id})
CALL db.create.setNodeVectorProperty(p, 'multilingual_embedding', passage.embedding)
