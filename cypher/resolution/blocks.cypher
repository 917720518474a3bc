// For each block that has spellings: those, the decisions on them, and the blocks that they lead to.
UNWIND $blocks AS block
MATCH (s:Spelling {block: block})
WITH block, collect({spelling: properties(s), in_use: EXISTS { (s)<-[:KNOWN_AS]-() }}) AS rows,
  collect(DISTINCT s.name_id) + collect(DISTINCT s.namesake_id) AS ids,
  collect(DISTINCT s.outline_key) AS outlines, collect(DISTINCT s.doi_key) AS dois,
  collect(DISTINCT s.arxiv_key) AS arxivs, collect(DISTINCT s.address_key) AS addresses,
  collect(DISTINCT s.letters_key) AS letters
CALL (ids) {
  UNWIND ids AS id
  CALL (id) {
    MATCH (d:Decision {subject: id}) RETURN d, d.other AS far
    UNION MATCH (d:Decision {other: id}) RETURN d, d.subject AS far
  }
  WITH d, far WHERE d.other IS NOT NULL
  RETURN collect(d {.kind, .subject, .other, .decided_by}) AS rulings, collect(far) AS far_ends
}
CALL (outlines, dois, arxivs, addresses, letters, far_ends) {
  CALL (outlines, dois, arxivs, addresses, letters, far_ends) {
    UNWIND outlines AS key MATCH (t:Spelling {outline_key: key}) RETURN t
    UNION UNWIND dois AS key MATCH (t:Spelling {doi_key: key}) RETURN t
    UNION UNWIND arxivs AS key MATCH (t:Spelling {arxiv_key: key}) RETURN t
    UNION UNWIND addresses AS key MATCH (t:Spelling {address_key: key}) RETURN t
    UNION UNWIND letters AS key MATCH (t:Spelling {letters_key: key}) RETURN t
    UNION UNWIND far_ends AS key MATCH (t:Spelling {name_id: key}) RETURN t
    UNION UNWIND far_ends AS key MATCH (t:Spelling {namesake_id: key}) RETURN t
  }
  RETURN collect(DISTINCT t.block) AS tied
}
CALL (block) {
  CALL (block) {
    MATCH (t:Spelling {short_block: block}) WHERE EXISTS { (t)<-[:KNOWN_AS]-() } RETURN t LIMIT $most
    UNION MATCH (t:Spelling {initials_block: block}) WHERE EXISTS { (t)<-[:KNOWN_AS]-() } RETURN t LIMIT $most
  }
  RETURN collect(t.block) AS claims
}
RETURN block AS id, rows, rulings, tied, claims
