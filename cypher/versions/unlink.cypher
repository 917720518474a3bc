UNWIND $links AS link
MATCH (:Document {id: link.new})-[r:SUPERSEDES|EDITION_OF]->(:Document {id: link.old}) WHERE type(r) = link.type
DELETE r
