// Decisions and actions
// What meetings have decided, and who is to do what by when, the latest first. Replaced documents and copies are left out.
// @param owner name = "" | Part of a name
// @param about text = "" | Part of a decision, or of its heading
// @param from date = 1000-01-01 | The first day
// @param limit integer = 1000 | The most rows to give
MATCH (d:Document {workspace: $workspace})
WHERE coalesce(d.date, date('1000-01-01')) >= $from AND NOT EXISTS { (d)<-[:SUPERSEDES]-() } AND NOT EXISTS { (d)-[:DUPLICATES]->() }
MATCH (d)-[:STATES]->(f:Finding WHERE f.kind IN ['decision', 'action'])-[:CITES]->(c:Citation)-[:IN]->(p)
WHERE toLower(f.claim + ' ' + coalesce(c.section, '')) CONTAINS toLower($about)
  AND (toLower(coalesce(f.owner_name, '')) CONTAINS toLower($owner) OR EXISTS {
    MATCH (f)-[:ABOUT]->(e:Entity)
    WHERE any(alias IN e.aliases WHERE alias IN split(f.owner_name, ', '))
      AND any(alias IN e.aliases WHERE toLower(alias) CONTAINS toLower($owner))
  })
RETURN d.date AS date, f.kind AS kind, f.owner_name AS owner, f.due_by AS due, c.quote AS quote,
  d.name AS document, c.page AS page, c.section AS heading
ORDER BY coalesce(date, date('0001-01-01')) DESC, document, p.position, c.start
LIMIT $limit
