// Takes back the latest decision on each link, so that the one before it holds again.
MATCH (decision:Decision) WHERE decision.id IN $ids
WITH decision, decision.earlier AS earlier
SET decision.kind = earlier[-1], decision.name = earlier[-1] + ' a link',
  decision.earlier = CASE WHEN size(earlier) > 1 THEN earlier[..-1] END
WITH decision WHERE earlier IS NULL
DELETE decision
