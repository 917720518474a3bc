MATCH (decision:Decision) WHERE decision.id IN $ids
RETURN decision {.*, workspace: null} AS decision ORDER BY decision.id
