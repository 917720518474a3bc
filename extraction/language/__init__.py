"""Reads the closed classes of English: numbers, periods, negation, modality and measures."""
