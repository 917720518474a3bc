"""Writes an `Outline` as Markdown or HTML: research reports, panels and checked drafts alike."""
