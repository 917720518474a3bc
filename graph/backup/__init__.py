"""Whole workspaces as lines of JSON, out of one server and into another. It knows none of their labels."""
