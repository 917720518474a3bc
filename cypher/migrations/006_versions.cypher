CREATE INDEX finding_is_derived IF NOT EXISTS FOR (n:Finding) ON (n.workspace, n.is_derived);
DROP INDEX finding_twin_bucket IF EXISTS;
CALL db.awaitIndexes(300);
// Versions are found from a fingerprint of each document, and then lined up. See graph/upgrade.py.
MATCH (w:Workspace) WHERE EXISTS { (d:Document {workspace: w.workspace}) WHERE d.sketch IS NULL }
SET w.rebuild_due = true;
MATCH (f:Finding) WHERE f.twin_id IS NOT NULL
CALL (f) { REMOVE f.twin_id, f.twin_bucket } IN TRANSACTIONS;
