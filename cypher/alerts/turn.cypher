OPTIONAL MATCH (round:AlertRound {id: $id}) RETURN coalesce(round.turn, 0) AS turn
