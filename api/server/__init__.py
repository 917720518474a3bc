"""Puts the REST API, the web pages and MCP together in one application, and serves it."""
