"""What a model adds to a research. Code checks each quote and each sentence."""
