UNWIND $ids AS id
CALL (id) {
  MATCH (s:Spelling {name_id: id}) RETURN s
  UNION MATCH (s:Spelling {namesake_id: id}) RETURN s
}
RETURN DISTINCT s.block AS block
