// Experts on a topic
// People by how much they have written on a topic, or are named with it. A document that they wrote counts three times as much.
// @param topic text | A word or a phrase
// @param limit integer = 20 | The most rows to give
MATCH (d:Document {workspace: $workspace})-[:CONTAINS]->(p:Passage)
WHERE toLower(p.text) CONTAINS toLower($topic) AND NOT EXISTS { (d)-[:DUPLICATES]->() }
// The paragraphs and rows that have it as whole words, but for an ending: "AI" is not in "said".
WITH d, p, [line IN split(p.text, '\n') WHERE any(
  parts IN [split(' ' + toLower(line) + ' ', toLower($topic))] WHERE any(
    at IN range(1, size(parts) - 1) WHERE NOT right(parts[at - 1], 1) =~ '[\\p{IsLatin}\\d]'
      AND NOT left(parts[at], 4) =~ '(?!(?:e?s|ed|ing)\\b)[\\p{IsLatin}\\d].*'
  )
)] AS lines
WHERE size(lines) > 0
WITH d, p, lines ORDER BY p.position
WITH d, collect({passage: p, lines: lines}) AS hits
CALL (d, hits) {
  MATCH (person:Person)-[:AUTHORED]->(d)
  RETURN person, 3 AS weight, [hit IN hits | hit.passage] AS own
  UNION ALL
  UNWIND hits AS hit
  WITH hit.passage AS p, hit.lines AS lines
  MATCH (p)-[:MENTIONS]->(person:Person)
  WHERE NOT EXISTS { (person)-[:AUTHORED]->(d) } AND any(line IN lines WHERE any(alias IN person.aliases WHERE line CONTAINS alias))
  RETURN person, 1 AS weight, collect(p) AS own
}
// The root keeps one long document from outweighing several short ones.
WITH person, d, own[0] AS p, weight, weight * sqrt(size(own)) AS score ORDER BY score DESC, d.name
WITH person, person.salience AS salience, round(sum(score), 1) AS score, count(CASE weight WHEN 3 THEN d END) AS wrote, count(d) AS documents,
  collect(d)[0] AS d, collect(p)[0] AS p
RETURN person.name AS person, score, wrote, documents - wrote AS named_in,
  d.name AS document, p.page AS page, p.section AS section
ORDER BY score DESC, salience DESC, person
LIMIT $limit
