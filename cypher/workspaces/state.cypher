RETURN EXISTS { (:Workspace {workspace: $workspace, rebuilding: true}) } AS rebuilding,
  EXISTS { (:Workspace {workspace: $workspace, restoring: true}) } AS restoring,
  EXISTS { (:Bucket {workspace: $workspace}) } AS pending
