"""Finds what a model quoted in our own text of the document."""

from ....core.text import words
from ....graph.exploration.evidence import Evidence
from ..corpus import Corpus, Document

FEWEST_WORDS = 3
MOST_SENTENCES = 3


def place(corpus: Corpus, document: Document, quote: str, page: int | None) -> Evidence | None:
    """The sentences that have its words in their order. Only case, spacing and punctuation may differ."""
    wanted = words(quote)
    if len(wanted) < FEWEST_WORDS:
        return None
    sentences = corpus.sentences(document.id)
    passages = {each["id"]: each for each in corpus.passages(document.id) if _holds(each["text"], wanted)}
    found = [
        corpus.evidence_at(document.id, passages[first.passage], first.start, last.end)
        for extra in range(MOST_SENTENCES)
        for first, last in zip(sentences, sentences[extra:], strict=False)
        if first.passage == last.passage and first.passage in passages
    ]
    found = [each for each in found if _holds(each.quote, wanted)] or _rows_with(sentences, wanted, page)
    return min(found, key=lambda each: each.page != page, default=None)


def _holds(text: str, wanted: list[str]) -> bool:
    return f" {' '.join(wanted)} " in f" {' '.join(words(text))} "


def _rows_with(sentences: list[Evidence], wanted: list[str], page: int | None) -> list[Evidence]:
    """The model sees a table's row as printed, and our text has the headers between its cells."""

    def has_in_order(row: Evidence) -> bool:
        remaining = iter(words(row.quote))
        return all(word in remaining for word in wanted)

    rows = [
        each
        for each in sentences
        if each.page == page and ": " in each.quote and not each.quote.endswith(".")
    ]
    return list(filter(has_in_order, rows))
