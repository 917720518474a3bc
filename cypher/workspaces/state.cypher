RETURN EXISTS { (:Workspace {workspace: $workspace, rebuilding: true}) } AS rebuilding,
  EXISTS { (:Bucket {workspace: $workspace}) } AS pending
