"""Bytes in, one typed extraction out. Knows no database."""

# Raise this when the same bytes would be read differently: documents are then no longer "unchanged".
VERSION = 4
