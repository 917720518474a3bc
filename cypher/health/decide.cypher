CALL () {
  MATCH (decision:Decision) WHERE decision.id IN $undone DELETE decision
}
UNWIND $decisions AS row
CREATE (decision:Decision) SET decision = row, decision.workspace = $workspace
