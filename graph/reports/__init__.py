"""Saved Cypher reports."""
