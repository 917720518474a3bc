// This index finds the nearest of all workspaces, so it is asked for more than are needed.
CALL db.index.vector.queryNodes('passage_meaning_multilingual', 4 * $limit, $vector) YIELD node, score
WHERE node.workspace = $workspace
RETURN node.id AS id, 2 * score - 1 AS cosine LIMIT $limit
