"""The topics of a workspace: groups of documents, named from their own words."""
