CALL () {
  MATCH (n:Entity) WHERE n.id IN $entities RETURN n
  UNION ALL MATCH (n:Spelling) WHERE n.id IN $spellings RETURN n
}
// Not DETACH: a relationship that is left would be a fault, and must not pass unseen.
DELETE n
