"""The sentences in which a document speaks of a measure: its reasons, and amounts that are in no table."""

import re
from collections.abc import Iterator

from ...core.text import stems
from ...extraction.language.money import find_amounts
from ..answers.quotes import quote_at
from ..answers.results import Quote
from ..retrieval.index import Index
from .asking import Asked
from .vocabulary import CUES, MEASURES, RELATED, terms_in

LONGEST_REMARK = 420
LATE = 8  # terms into a sentence


def remarks_on(index: Index, asked: Asked, terms: frozenset[str], document: str) -> list[Quote]:
    """The most telling first."""
    wordings = [table[name] for table in (MEASURES, RELATED) for name in sorted(terms & table.keys())]
    if not wordings:
        return []
    pattern = rf"(?isx).*\b(?:{'|'.join(wordings)})\b.*"
    rows = index.graph.read("figures/remarks", documents=[document], pattern=pattern)
    scores: dict[str, tuple[float, Quote]] = {}
    for quote in _sentences(index, [row["id"] for row in rows]):
        if (score := _score(asked, terms, quote)) > 0:
            scores.setdefault(quote.quote, (score, quote))
    return [quote for _, quote in sorted(scores.values(), key=lambda scored: -scored[0])]


def gives_a_reason(quote: Quote) -> bool:
    return bool(CUES["reason"].search(quote.quote))


def _sentences(index: Index, passages: list[str]) -> Iterator[Quote]:
    for passage in index.passages(passages):
        for start, end in passage.sentences:
            # A table's row has no full stop.
            if end - start <= LONGEST_REMARK and passage.text[start:end].endswith("."):
                yield quote_at(passage, start, end)


def _with_related(text: str, terms: frozenset[str]) -> str:
    for name in terms & RELATED.keys():
        text = re.sub(RELATED[name], name, text, flags=re.IGNORECASE | re.VERBOSE)
    return text


def _score(asked: Asked, terms: frozenset[str], quote: Quote) -> float:
    text = quote.quote
    found = terms_in(_with_related(text, terms))
    is_headed = terms <= {term.name for term in terms_in(quote.section or "")}
    if not (is_headed or terms <= {term.name for term in found}):
        return 0
    # Where another measure comes first, the sentence is about that one.
    if next((term.name not in terms for term in found if term.is_measure), False):
        return 0
    amount, reason = 1.0 if find_amounts(text) else 0.4 * ("%" in text), gives_a_reason(quote)
    if not (amount or reason) or CUES["hedge"].search(re.sub(r"\bMay\b", "", text)):
        return 0
    # What a sentence is about comes early in it, and a name just before it makes it a segment's.
    place = next((number for number, term in enumerate(found) if term.name in terms), LATE)
    is_narrowed = place == 1 and found[1].start - found[0].end <= len(" net ")
    shared = len(stems(text) & stems(asked.text))
    wanted = 3 * reason + amount if asked.has("cause") else 3 * amount + reason
    wanted += bool(CUES["during"].search(text))
    return 2 + wanted + 1.5 * is_headed + 0.3 * shared - 0.15 * min(place, LATE) - is_narrowed
