MATCH (t:Topic {workspace: $workspace}) DETACH DELETE t
