// One row if a person has dismissed a conflict of a finding at one of these places.
UNWIND $quotes AS quote
MATCH (:Passage {id: quote.passage})<-[:IN]-(c)<-[:CITES]-(f:Finding) WHERE c.start < quote.end AND quote.start < c.end
MATCH (f)-[link:DISMISSED {type: 'CONTRADICTS'}]-()
RETURN link.id AS id LIMIT 1
