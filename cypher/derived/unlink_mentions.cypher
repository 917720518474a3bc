UNWIND $mentions AS id
MATCH (d)-[:NAMES]->(m:Mention {id: id})-[refers:REFERS_TO]->(target)
CALL (d, m) {
  RETURN d AS source
  UNION MATCH (source:Passage) WHERE source.id IN m.passages + m.subject_of RETURN source
  UNION MATCH (source:Table) WHERE source.id IN coalesce(m.tables, []) RETURN source
  UNION MATCH (m)<-[:CONCERNS]-(source) RETURN source
}
OPTIONAL MATCH (source)-[link:MENTIONS|ABOUT]->(target)
DELETE link, refers
