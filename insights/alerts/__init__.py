"""Turns events into alerts, for those whose rules they fit, and delivers them. Start at `announcing`."""
