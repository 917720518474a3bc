MATCH (a:Alert {id: $id})
WHERE a.workspace = $workspace AND (a.member IN $members OR EXISTS { (:Channel {id: a.member}) })
RETURN a AS alert
