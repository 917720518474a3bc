// Document quality
// The weakest documents first, with the part that costs each the most, and the change in its quality.
// @param most integer = 100 | The highest quality, from 0 to 100
// @param limit integer = 1000 | The most rows to give
MATCH (h:Health {workspace: $workspace}) WHERE h.quality <= $most
MATCH (d:Document {id: h.document})
RETURN d.name AS document, d.kind AS kind, h.quality AS quality, h.weakest AS weakest_part,
  h.quality - h.qualities[0] AS change, h.dates[0] AS since, h.uses AS uses
ORDER BY quality, document
LIMIT $limit
