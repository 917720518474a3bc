// A document's passages, in order, and if it is a contract its terms and its parties, each with its place.
MATCH (d:Document {id: $id})
RETURN COLLECT { MATCH (d)-[:CONTAINS]->(p:Passage) RETURN p.id ORDER BY p.position } AS passages,
  d {
    .effective, .term_months, .expires, .renewal, .renewal_months, .renewal_days, .notice_days, .notice_months,
    .notice_business_days, .governing_law, .as_signed
  } AS terms,
  COLLECT {
    MATCH (d)-[r:STIPULATES|ONCE_STIPULATED]->(c)-[:IN]->(p)
    RETURN {name: r.name, passage: p.id, start: c.start, end: c.end, document: c.document, is_in_force: type(r) = 'STIPULATES'}
    ORDER BY r.name, type(r)
  } AS provisions,
  COLLECT {
    MATCH (d)-[:ASSERTS]->(s:Statement {type: 'SIGNED'})-[:HEAD]->(party), (s)-[:CITES]->(c)-[:IN]->(p)
    RETURN {name: party.name, passage: p.id, start: c.start, end: c.end} ORDER BY p.position, c.start, party.name
  } AS parties
