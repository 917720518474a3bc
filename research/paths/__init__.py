"""Relational questions, answered by paths over the typed relationships."""
