CALL db.index.fulltext.queryNodes('passage_words', $query, {limit: $scanned}) YIELD node, score
WHERE $documents IS NULL OR node.document IN $documents
RETURN node.id AS id, score LIMIT $limit
