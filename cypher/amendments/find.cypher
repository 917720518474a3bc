// The current documents that call themselves an amendment, the earliest first.
MATCH (d:Document {workspace: $workspace, kind: 'contract'})
WHERE d.title + ' ' + d.name =~ '(?is).*(amendment|amending|addendum|variation|extension).*'
  AND NOT EXISTS { (:Document)-[:SUPERSEDES]->(d) } AND NOT EXISTS { (d)-[:DUPLICATES]->() }
RETURN d.id AS id, EXISTS { (d)-[:AMENDS]->() } AS is_matched
ORDER BY coalesce(d.date, date('9999-12-31')), d.key
