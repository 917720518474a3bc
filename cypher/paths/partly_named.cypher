// The people, organisations and projects whose names begin or end with one of these words.
CALL db.index.fulltext.queryNodes('name_words', $query) YIELD node AS n
WHERE n.workspace = $workspace AND n.name CONTAINS ' '
WITH n, split(toLower(n.name), ' ') AS words
WHERE words[0] IN $words OR (n:Person AND words[-1] IN $words)
RETURN n.id AS id, words, n:Person AS is_person, [(n)-[:PART_OF]->(whole) | whole.id] AS part_of
