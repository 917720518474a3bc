// Every node of ours belongs to one of our workspaces.
WITH COLLECT { MATCH (:EvigraphSchema), (w:Workspace) RETURN w.workspace } AS ours
MATCH (n) WHERE NOT coalesce(n.workspace IN ours, false)
UNWIND [label IN labels(n) WHERE label IN $labels] AS label
RETURN DISTINCT label ORDER BY label
