// Those of the words that some other document has.
UNWIND $searches AS search
CALL (search) {
  CALL db.index.fulltext.queryNodes('passage_words', search.query) YIELD node
  WHERE NOT node.document IN $leaving
  RETURN node LIMIT 1
}
RETURN search.word AS word
