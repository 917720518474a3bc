// A contract also goes by its parties, and by the other nouns for one.
MATCH (d:Document {workspace: $workspace})
WITH d, reduce(text = d.title + ' ' + d.name + ' ' + d.kind, each IN CASE WHEN d.kind = 'contract'
  THEN $contract_nouns + [(party)-[:SIGNED]->(d) | party.name] ELSE [] END | text + ' ' + each) AS called
WHERE all(word IN $words WHERE toLower(called) CONTAINS word)
RETURN d.id AS id, d.title AS title, called
ORDER BY d.key
