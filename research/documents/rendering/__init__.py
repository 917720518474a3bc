"""A report as Markdown, as one HTML file, or as JSON."""
