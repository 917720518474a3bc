// The history grows only when a score has changed. Gives the quality that each document had before.
UNWIND $rows AS row
MATCH (h:Health {id: row.id})
// Writing first takes the node's lock, so that two runs do not both see the same change.
SET h.first_scored = coalesce(h.first_scored, $today)
WITH h, row, h.quality AS before, coalesce(h.quality <> row.quality OR h.staleness <> row.staleness, true) AS is_new
SET h += row
FOREACH (_ IN CASE WHEN is_new THEN [1] ELSE [] END |
  SET h.dates = coalesce(h.dates, [])[-$most..] + $today,
    h.qualities = coalesce(h.qualities, [])[-$most..] + row.quality,
    h.stalenesses = coalesce(h.stalenesses, [])[-$most..] + row.staleness
)
RETURN row.document AS document, before, row.quality AS after
