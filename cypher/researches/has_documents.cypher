RETURN EXISTS { (:Document {workspace: $workspace}) } AS found
