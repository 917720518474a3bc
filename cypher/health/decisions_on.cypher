MATCH (decision:Decision {document_key: $key}) WHERE decision.workspace = $workspace AND decision.kind IN $kinds
RETURN decision.kind AS kind, decision {.value, .date, .earlier} AS said
