// The shortest path of links from each start to each finding that it reaches. Without $finding, the starts are the
// most salient findings that lead on for two links: those of $document, or else those that nothing later continues.
CALL () {
  MATCH (start:Finding {id: $finding, workspace: $workspace}) RETURN start
  UNION
  WITH 1 AS once WHERE $finding IS NULL
  MATCH (start:Finding {workspace: $workspace})
  WHERE ($document IS NULL OR start.document = $document)
    AND ($document IS NOT NULL OR NOT EXISTS { (start)<-[:AGREES|CONTRADICTS|EXTENDS|QUALIFIES]-() })
    AND EXISTS { (start)-[:AGREES|CONTRADICTS|EXTENDS|QUALIFIES*2]-() }
  RETURN start ORDER BY start.salience DESC, start.id LIMIT $starts
}
MATCH path = SHORTEST 1 (start)-[:AGREES|CONTRADICTS|EXTENDS|QUALIFIES]-{1,12}(end:Finding)
WHERE start <> end
RETURN [finding IN nodes(path) | finding.id] AS findings,
  [link IN relationships(path) | [startNode(link).id, endNode(link).id]] AS links
ORDER BY start.salience DESC, start.id, length(path) DESC, end.id
