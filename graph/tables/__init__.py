"""Tables in the graph: stored with their document, listed, read and exported."""
