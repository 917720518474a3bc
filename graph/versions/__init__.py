"""Versions of one document: which belong together, in what order, and how two of them line up."""
