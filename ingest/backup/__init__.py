"""One file that holds the graph and the home's own files, and restores them on any server."""
