MATCH (h:Health) WHERE h.id IN $ids
RETURN h {.id, .document, .quality, .staleness, .signals, .action, .due, .reviewer, .uses, .weakest} AS scores
