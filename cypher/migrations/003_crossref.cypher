CREATE INDEX finding_twin_bucket IF NOT EXISTS FOR (n:Finding) ON (n.twin_bucket);

CALL db.awaitIndexes(300);
