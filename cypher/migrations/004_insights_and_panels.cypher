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
CREATE INDEX delivery_due IF NOT EXISTS FOR (n:Delivery) ON (n.due);

CALL db.awaitIndexes(300);
