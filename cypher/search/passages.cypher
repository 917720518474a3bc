UNWIND $ids AS id
MATCH (d)-[:CONTAINS]->(p:Passage {id: id})
RETURN id, p.text AS text, p.page AS page, p.section AS section, p.position AS position,
  p.sentence_starts AS sentence_starts, p.embedding AS embedding,
  p.multilingual_embedding AS multilingual_embedding, coalesce(p.language, 'en') AS language,
  p.boxes AS boxes, p.box_spans AS box_spans, coalesce(p.model_read, false) AS model_read,
  d.id AS document_id, d.name AS document, d.key AS key, d.title AS title,
  COLLECT { MATCH (p)-[:ABOUT]->(e) RETURN e.name ORDER BY e.name } AS subjects,
  coalesce(p.headings, [each IN [p.section] WHERE each IS NOT NULL]) AS headings, d.date AS date, d.kind AS kind,
  COLLECT {
    MATCH (newer)-[r:SUPERSEDES]->(d) WHERE newer:Document AND coalesce(coalesce(r.since, newer.date) <= $as_of, true)
    RETURN newer.name ORDER BY newer.name
  } AS superseded_by,
  COLLECT {
    MATCH (newer)-[r:SUPERSEDES]->(d) WHERE newer:Document RETURN coalesce(r.since, newer.date) AS day ORDER BY day
  }[0] AS replaced_on
