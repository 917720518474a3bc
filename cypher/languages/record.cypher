// Kept on the workspace, so that a search need not look at every document.
MATCH (w:Workspace {workspace: $workspace})
WITH w, COLLECT {
  MATCH (d:Document {workspace: $workspace}) UNWIND d.languages AS language
  WITH DISTINCT language WHERE language <> 'en' RETURN language ORDER BY language
} AS languages
SET w.languages = CASE WHEN languages <> [] THEN languages END
