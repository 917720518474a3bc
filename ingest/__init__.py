"""Keeping the graph in step with the sources."""
