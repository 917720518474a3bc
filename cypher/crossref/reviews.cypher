MATCH (decision:Decision) WHERE decision.id IN $ids
RETURN decision.id AS id, CASE decision.kind WHEN 'confirm' THEN 'confirmed' ELSE 'dismissed' END AS review
