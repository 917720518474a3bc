MATCH (a:Alert {id: $id})
SET a.read = CASE WHEN $read THEN coalesce(a.read, datetime()) END,
  a.clicked = coalesce(a.clicked, CASE WHEN $clicked THEN datetime() END)
