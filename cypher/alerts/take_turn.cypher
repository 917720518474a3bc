// No row if another server has finished a round since this one began.
MATCH (:Workspace {workspace: $workspace})
MERGE (round:AlertRound {id: $id})
ON CREATE SET round.workspace = $workspace, round.name = 'alerts', round.turn = 0
// Writing takes the node's lock, so the turn that is read next is the latest.
SET round.locked = true
REMOVE round.locked
WITH round WHERE round.turn = $turn
SET round.turn = $turn + 1
RETURN round.turn AS turn
