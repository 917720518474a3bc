MATCH (d:Document) WHERE d.id IN $ids
RETURN d.id AS id, d.cited_as AS names, d.title AS title, d {.authors, .year, .venue, .doi, .arxiv} AS work,
  COLLECT {
    MATCH (decision:Decision {document_key: d.key})
    WHERE decision.workspace = $workspace AND decision.kind = 'split'
    RETURN decision.subject
  } AS set_apart
