RETURN COUNT { (:Bucket {workspace: $workspace}) } AS pending
