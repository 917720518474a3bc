MATCH (d:Delivery {id: $id}) WHERE d.workspace = $workspace
// Writing takes the node's lock, so of two servers the second sees that it is taken.
SET d.locked = true
REMOVE d.locked
WITH d WHERE d.due <= $now
MATCH (a:Alert {id: d.alert})
MATCH (c:Channel {id: d.channel})
SET d.due = $until, d.is_taken = true, d.attempts = d.attempts + 1
RETURN d.attempts AS attempts, a AS alert, c AS channel
