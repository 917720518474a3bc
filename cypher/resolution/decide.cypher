UNWIND $decisions AS row
MERGE (decision:Decision {id: row.id})
SET decision = row, decision.workspace = $workspace
