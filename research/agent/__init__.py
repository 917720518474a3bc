"""A model that looks things up step by step, and the tools with which it does so."""
