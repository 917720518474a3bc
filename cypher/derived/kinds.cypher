// `inferred_kind` is there only while a person's decision stands in its place.
MATCH (d:Document) WHERE d.id IN $ids
OPTIONAL MATCH (decision:Decision {document_key: d.key}) WHERE decision.workspace = $workspace AND decision.kind = 'kind'
WITH d, decision, coalesce(d.inferred_kind, d.kind) AS inferred WHERE decision IS NOT NULL OR d.inferred_kind IS NOT NULL
SET d.kind = coalesce(decision.value, inferred), d.inferred_kind = CASE WHEN decision IS NOT NULL THEN inferred END
