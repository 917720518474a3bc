MATCH (d:Document) WHERE d.id IN $ids
SET d.tags = COLLECT {
  MATCH (decision:Decision {document_key: d.key}) USING INDEX decision:Decision(document_key)
  WHERE decision.workspace = $workspace AND decision.kind = 'tag'
  RETURN decision.value ORDER BY decision.value
}
