// Joins these messages to those that they answer, and to their answers.
MATCH (d:Document) WHERE d.id IN $ids
CALL (d) {
  MATCH (parent:Document {message_id: d.in_reply_to}) WHERE parent <> d
  MERGE (d)-[:REPLIES_TO]->(parent)
}
CALL (d) {
  MATCH (reply:Document {in_reply_to: d.message_id}) WHERE reply <> d
  MERGE (reply)-[:REPLIES_TO]->(d)
}
