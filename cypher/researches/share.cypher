// Of any workspace: a shared link names none.
MATCH (r:Research {id: $id}) WHERE r.share IS NOT NULL
RETURN r.workspace AS workspace, r.share AS share
