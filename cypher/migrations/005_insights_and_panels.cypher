CREATE CONSTRAINT event_id IF NOT EXISTS FOR (n:Event) REQUIRE n.id IS UNIQUE;
CREATE INDEX event_workspace IF NOT EXISTS FOR (n:Event) ON (n.workspace);
CREATE CONSTRAINT alert_rule_id IF NOT EXISTS FOR (n:AlertRule) REQUIRE n.id IS UNIQUE;
CREATE INDEX alert_rule_workspace IF NOT EXISTS FOR (n:AlertRule) ON (n.workspace);
CREATE CONSTRAINT channel_id IF NOT EXISTS FOR (n:Channel) REQUIRE n.id IS UNIQUE;
CREATE INDEX channel_workspace IF NOT EXISTS FOR (n:Channel) ON (n.workspace);
CREATE CONSTRAINT alert_id IF NOT EXISTS FOR (n:Alert) REQUIRE n.id IS UNIQUE;
CREATE INDEX alert_workspace IF NOT EXISTS FOR (n:Alert) ON (n.workspace);
CREATE CONSTRAINT delivery_id IF NOT EXISTS FOR (n:Delivery) REQUIRE n.id IS UNIQUE;
CREATE INDEX delivery_workspace IF NOT EXISTS FOR (n:Delivery) ON (n.workspace);
CREATE CONSTRAINT digest_schedule_id IF NOT EXISTS FOR (n:DigestSchedule) REQUIRE n.id IS UNIQUE;
CREATE INDEX digest_schedule_workspace IF NOT EXISTS FOR (n:DigestSchedule) ON (n.workspace);
CREATE CONSTRAINT alert_round_id IF NOT EXISTS FOR (n:AlertRound) REQUIRE n.id IS UNIQUE;
CREATE INDEX delivery_alert IF NOT EXISTS FOR (n:Delivery) ON (n.alert);
CREATE INDEX delivery_due IF NOT EXISTS FOR (n:Delivery) ON (n.due);

CREATE INDEX document_by_key IF NOT EXISTS FOR (n:Document) ON (n.workspace, n.key);
CREATE INDEX document_by_parent IF NOT EXISTS FOR (n:Document) ON (n.workspace, n.parent);
CREATE INDEX document_by_kind IF NOT EXISTS FOR (n:Document) ON (n.workspace, n.kind);
CREATE INDEX document_pending IF NOT EXISTS FOR (n:Document) ON (n.workspace, n.pending);
CREATE INDEX finding_awaits_gemini IF NOT EXISTS FOR (n:Finding) ON (n.workspace, n.awaits_gemini);
CREATE INDEX finding_period IF NOT EXISTS FOR (n:Finding) ON (n.workspace, n.period_end);
CREATE FULLTEXT INDEX name_words IF NOT EXISTS FOR (n:Person|Organization|Project) ON EACH [n.name]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'standard-no-stop-words'}};
CREATE CONSTRAINT health_id IF NOT EXISTS FOR (n:Health) REQUIRE n.id IS UNIQUE;
CREATE INDEX health_workspace IF NOT EXISTS FOR (n:Health) ON (n.workspace);
CREATE INDEX health_document IF NOT EXISTS FOR (n:Health) ON (n.document);

CALL db.awaitIndexes(300);
