"""How good each document is, and how far out of date. Start at `scores`."""
