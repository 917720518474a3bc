CREATE CONSTRAINT research_id IF NOT EXISTS FOR (n:Research) REQUIRE n.id IS UNIQUE;
CREATE INDEX research_workspace IF NOT EXISTS FOR (n:Research) ON (n.workspace);
CREATE INDEX research_state IF NOT EXISTS FOR (n:Research) ON (n.state);
