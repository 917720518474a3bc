"""Answers from a table's own cells: a look-up by its key, or a sum over all of its rows."""
