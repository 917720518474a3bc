UNWIND $ids AS id
MATCH (p:Passage {id: id})
RETURN id, coalesce(p.language, 'en') AS language
