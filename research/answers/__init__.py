"""Cited answers, from typed relationships and from reading the passages that a search finds."""
