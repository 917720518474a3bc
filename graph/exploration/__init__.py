"""Reads the graph as people explore it: entities, their connections, findings and totals."""
