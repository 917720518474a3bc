"""The stated layer: documents, and the nodes that each of them owns."""
