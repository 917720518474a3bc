MATCH (decision:Decision) WHERE decision.id IN $ids DELETE decision
