MATCH (r:Research {id: $id})
SET r.favourite_of = [name IN coalesce(r.favourite_of, []) WHERE name <> $viewer]
  + CASE WHEN $is_favourite THEN [$viewer] ELSE [] END
