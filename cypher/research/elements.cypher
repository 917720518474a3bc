UNWIND $places AS place
MATCH (:Passage {id: place.passage})<-[:IN]-(c:Citation)
WHERE c.start = place.start AND c.element IS NOT NULL
RETURN DISTINCT place.number AS number, c.element AS element
