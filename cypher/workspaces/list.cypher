MATCH (w:Workspace)
RETURN w.name AS name,
  COUNT { (:Document {workspace: w.name}) } AS documents,
  COUNT { (:Entity {workspace: w.name}) } AS entities,
  COUNT { (:Finding {workspace: w.name}) } AS findings
ORDER BY name
