// Returns the answers that lose the message which they answer.
MATCH (d:Document)<-[r:REPLIES_TO]-(reply) WHERE d.id IN $ids
DELETE r
RETURN DISTINCT reply.id AS id
