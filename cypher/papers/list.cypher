// The workspace's papers, or else the works that its documents cite. $documents narrows either.
CALL () {
  MATCH (d:Document {workspace: $workspace})
  WHERE NOT $cited AND d.kind = 'paper' AND ($documents IS NULL OR d.id IN $documents)
    AND ($documents IS NOT NULL OR NOT EXISTS { (d)-[:DUPLICATES]->() })
  RETURN d AS work
  UNION
  MATCH (d:Document {workspace: $workspace})-[:REFERENCES]->(work)
  WHERE $cited AND ($documents IS NULL OR d.id IN $documents) AND work.authors IS NOT NULL
  RETURN work
}
RETURN work.id AS id, work.title AS title, CASE WHEN work:Document THEN work.name END AS document,
  work {.authors, .year, .venue, .doi, .arxiv} AS details, COUNT { (work)<-[:REFERENCES]-(:Document) } AS cited_by
ORDER BY cited_by DESC, work.author_year, title, id
