MATCH (d:Document {id: $id})
RETURN
  COLLECT {
    MATCH (d)-[:MENTIONS]->(e:Entity)<-[:REFERS_TO]-(m:Mention)<-[:NAMES]-(d)
    WITH e, sum(size(m.passages)) AS passages ORDER BY passages DESC, e.name
    RETURN {name: e.name, type: e.type, passages: passages}
  } AS named,
  COLLECT {
    MATCH (d)-[:ASSERTS]->(s)-[:CITES]->(c), (s)-[:HEAD]->(head), (s)-[:TAIL]->(tail)
    WITH s, head, tail, c ORDER BY c.page, c.start
    WITH s, head, tail, collect(c)[0] AS c ORDER BY s.confidence DESC, s.type, head.name, tail.name
    RETURN {head: head.name, type: s.type, tail: tail.name, label: s.label, quote: c.quote, page: c.page}
  } AS relations,
  COLLECT {
    MATCH (d)-[:STATES]->(f)-[:CITES]->(c)
    RETURN {claim: f.claim, tier: f.tier, salience: f.salience, quote: c.quote, page: c.page}
    ORDER BY f.salience DESC, f.id
  } AS claims
