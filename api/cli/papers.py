"""Displays the papers, and the works that they cite."""

from typing import Any

from ...graph.papers.listing import Paper
from ..methods.papers import Papers
from .displays import rows, shows
from .terminal import note


@rows(Papers.papers, if_empty="No papers.")
def _row(each: Paper) -> dict[str, Any]:
    return {
        "paper": each.author_year,
        "title": each.title,
        "cited by": each.cited_by,
        "document": each.document,
    }


@shows(Papers.bibtex, as_json=lambda entries: {"bibtex": entries})
def _print_bibtex(entries: str) -> None:
    print(entries, end="") if entries else note("No papers.")
