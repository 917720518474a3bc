UNWIND $queries AS each
RETURN each.word AS word, COLLECT {
  CALL db.index.fulltext.queryNodes('passage_words', each.query, {limit: $limit}) YIELD node
  RETURN DISTINCT node.document
} AS documents
