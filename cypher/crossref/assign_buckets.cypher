// A bucket holds the findings that have one measure and one subject. Returns those whose members change.
CALL () {
  MATCH (d:Document)-[:STATES]->(f) WHERE d.id IN $documents RETURN f
  UNION MATCH (m:Mention)<-[:CONCERNS {is_subject: true}]-(f) WHERE m.id IN $mentions RETURN f
}
WITH f WHERE f.measure_id IS NOT NULL
OPTIONAL MATCH (f)-[:CONCERNS {is_subject: true}]->()-[:REFERS_TO]->(subject)
WITH f, min(subject.id) AS subject
WITH f, f.bucket AS old, CASE WHEN NOT $leaving THEN f.measure_id + coalesce(subject, '') END AS new
WHERE coalesce(old, '') <> coalesce(new, '')
SET f.bucket = new
WITH f, old, new
CALL (f) { MATCH (f)-[link:AGREES|CONTRADICTS|EXTENDS|QUALIFIES]-() DELETE link }
UNWIND [bucket IN [old, new] WHERE bucket IS NOT NULL] AS bucket
RETURN DISTINCT bucket
