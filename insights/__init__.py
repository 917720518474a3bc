"""Telling people what needs attention."""
