// Versions and what changed
// Each document that replaces another, with a row for each fact that differs. The Compare page has every changed sentence.
// @param document text = "" | Part of the name or title of either version
// @param limit integer = 1000 | The most rows to give
MATCH (new:Document {workspace: $workspace})-[r:SUPERSEDES]->(old:Document)
WHERE any(text IN [new.name, new.title, old.name, old.title] WHERE toLower(text) CONTAINS toLower($document))
WITH new, old, coalesce(max(r.since), new.date) AS since
WITH *, [d IN [old, new] | COLLECT {
  MATCH (d)-[:CONTAINS]->(p:Passage) UNWIND split(p.text, '\n') AS line RETURN DISTINCT line
}] AS lines
WITH new, old, since, size([line IN lines[1] WHERE NOT line IN lines[0]]) AS added,
  size([line IN lines[0] WHERE NOT line IN lines[1]]) AS removed
OPTIONAL MATCH (new)-[:STATES]->(f)-[link:CONTRADICTS]-(before)<-[:STATES]-(old),
  (f)-[:CITES]->(c), (before)-[:CITES]->(was)
RETURN new.title AS title, since, old.name AS old_document, new.name AS new_document,
  // Only its folder tells a version from one of the same name.
  CASE WHEN old.name = new.name THEN split(replace(old.key, '\\', '/'), '/')[-2] END AS old_folder,
  CASE WHEN before.written <> f.written THEN before.written + ' → ' + f.written ELSE split(link.explanation, '”: ')[-1] END AS change,
  was.page AS old_page, was.quote AS old_quote, c.page AS new_page, c.quote AS new_quote,
  added AS paragraphs_added, removed AS paragraphs_removed
ORDER BY title, since, new_document, old_document, f.salience DESC, change
LIMIT $limit
// @graph
MATCH (new:Document {workspace: $workspace})-[r:SUPERSEDES]->(old:Document)
WHERE any(text IN [new.name, new.title, old.name, old.title] WHERE toLower(text) CONTAINS toLower($document))
RETURN new, r, old ORDER BY new.title, old.name
LIMIT $limit
