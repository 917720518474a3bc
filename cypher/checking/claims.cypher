// A finding's claim has its "we" spelt out, and a row's figure under its header.
MATCH (p:Passage)<-[:IN]-(c)<-[:CITES]-(f:Finding) WHERE p.id IN $passages
RETURN p.id AS passage, c.start AS start, f.claim AS claim
ORDER BY passage, start, claim
