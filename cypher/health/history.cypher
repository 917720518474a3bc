MATCH (h:Health {document: $id})
UNWIND range(0, size(coalesce(h.dates, [])) - 1) AS n
RETURN h.dates[n] AS date, h.qualities[n] AS quality, h.stalenesses[n] AS staleness ORDER BY n
