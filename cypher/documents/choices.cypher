RETURN
  COLLECT {
    MATCH (d:Document {workspace: $workspace})
    RETURN d {.id, .name, .key} ORDER BY d.id IN $chosen DESC, coalesce(d.date, date('0001-01-01')) DESC, d.key LIMIT $most
  } AS documents,
  COLLECT {
    MATCH (d:Document {workspace: $workspace}) UNWIND d.tags AS tag
    RETURN DISTINCT tag ORDER BY tag LIMIT $most
  } AS tags,
  COLLECT {
    MATCH (new:Document {workspace: $workspace})-[:SUPERSEDES]->(old:Document)
    RETURN {old: old.name, old_id: old.id, new: new.name, new_id: new.id}
    ORDER BY coalesce(new.date, date('0001-01-01')) DESC, new.key, old.key LIMIT $versions
  } AS versions
