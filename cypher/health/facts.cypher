// What staleness rests on. Each row of a list has a `name`, and the ids of the `citations` behind it.
UNWIND $ids AS id
MATCH (d:Document {id: id})
OPTIONAL MATCH (h:Health {document: d.id})
WITH d, h, COLLECT {
  MATCH (decision:Decision {document_key: d.key}) WHERE decision.workspace = $workspace RETURN decision
} AS decisions
RETURN d.id AS id, d.name AS name, d.title AS title, d.kind AS kind, d.date AS date, coalesce(d.tags, []) AS tags,
  CASE WHEN NOT EXISTS { (d)-[:AMENDS]->() } THEN d.expires END AS expires,
  CASE WHEN d.renewal = 'automatic' THEN coalesce(d.renewal_months, d.term_months, 12) END AS renews_every,
  d.renewal_days AS renewal_days,
  h.first_scored AS first_scored,
  [each IN decisions WHERE each.kind = 'reviewed' | each.date][0] AS reviewed,
  [each IN decisions WHERE each.kind = 'reviewer' | each.value][0] AS assigned,
  // Copies of one document count once.
  COUNT {
    MATCH (other:Document)-[:REFERENCES]->(d) WHERE other.sha256 <> d.sha256 RETURN DISTINCT other.sha256
  } AS cited_by,
  COLLECT {
    MATCH (author:Entity)-[r:AUTHORED]->(d)
    RETURN {id: author.id, name: author.name, is_person: author:Person, citations: r.citations}
    ORDER BY author.name, author.id
  } AS authors,
  COLLECT {
    MATCH (newer)-[r:SUPERSEDES]->(d)
    RETURN {name: newer.name, is_present: newer:Document, citations: r.citations}
    ORDER BY newer:Document DESC, newer.name, newer.id
  } AS successors,
  // What a successor says differently is a change, and what a replaced document says no longer counts.
  COLLECT {
    MATCH (d)-[:STATES]->(own)<-[r:CONTRADICTS]-(theirs)<-[:STATES]-(newer:Document)
    WHERE newer.date > d.date AND NOT EXISTS { (newer)-[:SUPERSEDES]->(d) } AND NOT EXISTS { (newer)<-[:SUPERSEDES]-() }
    MATCH (own)-[:CITES]->(said), (theirs)-[:CITES]->(denied)
    RETURN {name: newer.name, explanation: r.explanation, citations: [said.id, denied.id]}
    ORDER BY own.salience DESC, newer.date DESC, own.id, theirs.id LIMIT 20
  } AS contradictions,
  COLLECT {
    MATCH (d)-[:ASSERTS]->(s:Statement {type: 'DEADLINE'})-[:TAIL]->(day:Mention) WHERE day.date IS NOT NULL
      // A contract's end is its expiry, and counts once.
      AND day.date <> coalesce(d.expires, date('0001-01-01'))
    RETURN day {.name, .date, .precision, citations: [(s)-[:CITES]->(c) | c.id]} ORDER BY day.date, s.id
  } AS deadlines,
  // A version that it replaces, or that replaces it, is not missed.
  COLLECT {
    MATCH (d)-[r:REFERENCES]->(work:CitedDocument) WHERE NOT EXISTS { (d)-[:SUPERSEDES]-(work) }
    RETURN {name: work.name, citations: r.citations[..1]} ORDER BY work.name, work.id
  } AS missing,
  COLLECT {
    MATCH (d)-[term:STIPULATES]->(c) WHERE term.name IN ['expires', 'term_months'] RETURN DISTINCT c.id ORDER BY c.id
  } AS expiry_citations
