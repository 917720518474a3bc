"""The figures and tables of each document."""

from ....core.text import shortened
from ..corpus import Corpus, Document
from ..mapping import figure_captions
from ..report import Exhibit, Statement

LONGEST_DESCRIPTION = 140


def inventory(corpus: Corpus) -> list[Exhibit]:
    rows = [row for document in corpus.documents for row in _rows(corpus, document)]
    return [Exhibit("inventory", "Figures and tables", ["Source", "Page", "Kind", "Shows"], rows)]


def _rows(corpus: Corpus, document: Document) -> list[list[Statement]]:
    found = [(each.page, "figure", each.quote) for each in figure_captions(corpus, document)]
    tables = corpus.graph.read("research/tables", id=document.id)
    found += [(row["page"], "table", row["description"]) for row in tables]
    return [
        [
            Statement(each)
            for each in (document.name, str(page or ""), kind, shortened(text, LONGEST_DESCRIPTION))
        ]
        for page, kind, text in sorted(found, key=lambda each: each[0] or 0)
    ]
