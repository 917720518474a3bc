MATCH (h:Health) WHERE h.document IN $ids DELETE h
