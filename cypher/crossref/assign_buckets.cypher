// A bucket holds the findings that have one measure and one subject. Returns those whose members change.
// A finding that Gemini has read is also in a second one, by the topic that Gemini gave it.
// Failing that, a figure that leaves its subject unsaid is, with the others of its measure that do.
CALL () {
  MATCH (d:Document)-[:STATES]->(f) WHERE d.id IN $documents RETURN f
  UNION MATCH (m:Mention)<-[:CONCERNS {is_subject: true}]-(f) WHERE m.id IN $mentions RETURN f
}
WITH f WHERE f.measure_id IS NOT NULL OR f.topic_id IS NOT NULL
OPTIONAL MATCH (f)-[:CONCERNS {is_subject: true}]->()-[:REFERS_TO]->(subject)
WITH f, coalesce(min(subject.id), '') AS subject
WITH f, [f.bucket, f.topic_bucket] AS old,
  [id IN [f.measure_id + subject, coalesce(f.topic_id + subject, f.unsaid_id)]
    | CASE WHEN NOT $leaving THEN id END] AS new
WHERE coalesce(old[0], old[1], '') <> coalesce(new[0], new[1], '')
SET f.bucket = new[0], f.topic_bucket = new[1]
WITH f, old, new
CALL (f) { MATCH (f)-[link:AGREES|CONTRADICTS|EXTENDS|QUALIFIES|DISMISSED]-() WHERE link.pairing IS NULL DELETE link }
UNWIND [bucket IN old + new WHERE bucket IS NOT NULL] AS bucket
RETURN DISTINCT bucket
