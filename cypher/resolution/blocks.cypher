UNWIND $blocks AS block
CALL (block) {
  MATCH (s:Spelling {block: block}) RETURN s
  UNION MATCH (s:Spelling {short_block: block}) RETURN s
}
WITH DISTINCT s
RETURN properties(s) AS spelling, EXISTS { (s)<-[:KNOWN_AS]-() } AS in_use
