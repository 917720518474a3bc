CALL () {
  UNWIND $events AS event
  MATCH (e:Event {id: event.id})
  SET e.locked = true
  REMOVE e.locked
  // One that has happened again meanwhile has a new stamp, and stays for the next round.
  WITH e, event WHERE e.stamp = event.stamp
  DELETE e
}
UNWIND $rules AS rule
MATCH (r:AlertRule {id: rule.id})
SET r.seen = rule.seen, r.problem = rule.problem
