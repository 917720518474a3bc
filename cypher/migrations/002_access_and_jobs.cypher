CREATE CONSTRAINT member_id IF NOT EXISTS FOR (n:Member) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT api_key_id IF NOT EXISTS FOR (n:ApiKey) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT api_key_sha256 IF NOT EXISTS FOR (n:ApiKey) REQUIRE n.sha256 IS UNIQUE;
CREATE CONSTRAINT job_id IF NOT EXISTS FOR (n:Job) REQUIRE n.id IS UNIQUE;
CREATE CONSTRAINT job_outcome_id IF NOT EXISTS FOR (n:JobOutcome) REQUIRE n.id IS UNIQUE;

CREATE INDEX member_workspace IF NOT EXISTS FOR (n:Member) ON (n.workspace);
CREATE INDEX job_workspace IF NOT EXISTS FOR (n:Job) ON (n.workspace);
CREATE INDEX job_state IF NOT EXISTS FOR (n:Job) ON (n.state);
CREATE INDEX job_outcome_unresolved IF NOT EXISTS FOR (n:JobOutcome) ON (n.workspace, n.unresolved);

CALL db.awaitIndexes(300);
