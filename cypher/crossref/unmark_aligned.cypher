UNWIND $pairs AS pair
MATCH (:Document {id: pair.new})-[done:ALIGNED_WITH]->(:Document {id: pair.old}) DELETE done
