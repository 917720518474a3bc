"""Understands a grid of cells from any format: its headers, its groups of rows, and the values in it."""
