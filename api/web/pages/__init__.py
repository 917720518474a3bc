"""A module for each part of the site. Each has a `router`, and is found by being here."""
