"""Whether the documents bear out a claim."""
