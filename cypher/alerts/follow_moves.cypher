// A moved document has a new id, under which it may one day be removed.
MATCH (a:Alert {workspace: $workspace})
WHERE any(sources IN a.sources WHERE any(move IN $moves WHERE sources CONTAINS move[0]))
SET a.sources = [sources IN a.sources | reduce(text = sources, move IN $moves | replace(text, move[0], move[1]))]
