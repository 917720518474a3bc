// Merges and splits, each with the spellings that its two ends mean now, and its document if that is present.
CALL () {
  MATCH (d:Decision {workspace: $workspace}) WHERE $id IS NULL RETURN d
  UNION MATCH (d:Decision {id: $id}) WHERE d.workspace = $workspace RETURN d
}
WITH d WHERE d.kind IN ['merge', 'split']
CALL (d) {
  UNWIND [0, 1] AS side
  WITH side, [d.subject, d.other][side] AS id
  CALL (id) {
    MATCH (s:Spelling {name_id: id}) WHERE s.apart_in IS NULL RETURN s
    UNION MATCH (s:Spelling {namesake_id: id}) RETURN s
  }
  WITH side, s ORDER BY s.namesake_id IS NOT NULL, s.id
  RETURN collect({side: side, name: s.full_name, entity: s.targets[0]}) AS ends
}
CALL (d) {
  MATCH (s:Spelling {name_id: d.subject}) WHERE d.document_key IS NOT NULL
  MATCH (document:Document {id: s.apart_in}) WHERE document.key = d.document_key
  RETURN collect({name: document.name, entity: s.targets[0]})[0] AS apart
}
RETURN properties(d) AS decision, ends, apart
ORDER BY d.decided_by DESC, d.name, d.id
