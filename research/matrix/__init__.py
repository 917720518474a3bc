"""The review matrix: every document against every question, each cell with its quote."""
