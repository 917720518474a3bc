"""The one judge of statements. Code decides values; an entailment model and fitted weights decide meaning."""
