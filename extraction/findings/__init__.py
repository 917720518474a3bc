"""Findings. Nothing is imported here, so that those who only need the cues do not load spaCy."""
