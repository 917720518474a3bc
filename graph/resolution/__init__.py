"""Entity resolution: which names, across all documents, stand for the same thing."""
