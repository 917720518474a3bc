"""The scorers of score.py, by subject."""
