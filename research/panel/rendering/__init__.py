"""A panel's report as Markdown or HTML. Whatever a model wrote stays text, and is marked as its output."""
