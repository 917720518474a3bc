MATCH (outcome:JobOutcome {workspace: $workspace, unresolved: true}) WHERE outcome.document IN $ids
REMOVE outcome.unresolved
