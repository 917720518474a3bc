"""Which parts of a text to highlight. A template escapes the pieces, so no markup is made here."""

import re
from collections.abc import Iterable

from rapidfuzz.distance import Indel

from ...core.text import stems
from ...extraction.claims.differences import differing_places, tokens

Pieces = list[tuple[str, bool]]  # each stretch of the text, and whether it is marked
Span = tuple[int, int]
# An amount such as €4.2M or 1,250.5% is one word.
WORD = re.compile(r"[$€£¥]?\w+(?:(?<=\d)[.,:/]\d\w*)*%?")
FIGURE = re.compile(r"\d+(?:[.,]\d+)*")
# Below this, two sentences are not versions of each other, and nearly every word would be marked.
LEAST_LIKENESS = 0.5


def mark_spans(text: str, spans: Iterable[Span]) -> Pieces:
    pieces, done = [], 0
    for start, end in sorted(spans):
        if end > max(start, done):
            pieces += [(text[done:start], False), (text[max(start, done) : end], True)]
            done = end
    return [piece for piece in [*pieces, (text[done:], False)] if piece[0]]


def mark_terms(text: str, query: str) -> Pieces:
    wanted = stems(query)
    return mark_spans(text, [word.span() for word in WORD.finditer(text) if stems(word[0]) & wanted])


def mark_differences(text: str, other: str) -> Pieces:
    """The words that `other` lacks or, if the two are put quite differently, only the figures."""
    if Indel.normalized_similarity(tokens(text), tokens(other)) < LEAST_LIKENESS:
        others = WORD.findall(other.casefold())
        figures = [
            word
            for word in WORD.finditer(text)
            if FIGURE.search(word[0]) and word[0].casefold() not in others
        ]
        return mark_spans(text, [word.span() for word in figures])
    return mark_spans(text, [_whole_words(text, own) for own, _ in differing_places(text, other)])


def _whole_words(text: str, span: Span) -> Span:
    """So that €4.2M is marked, and not 4.2 alone."""
    touched = [word.span() for word in WORD.finditer(text) if word.start() < span[1] and span[0] < word.end()]
    return min([span[0], *(start for start, _ in touched)]), max([span[1], *(end for _, end in touched)])


def mark_value(text: str, value: str | None, other: str) -> Pieces:
    """A table's row has only the digits of "$81,797 million"."""
    for wanted in [value, *FIGURE.findall(value)[:1]] if value else []:
        pattern = r"\s+".join(map(re.escape, wanted.split()))
        if found := re.search(rf"(?<!\w)(?<!\d[.,]){pattern}(?![.,]?\d)", text, re.IGNORECASE):
            return mark_spans(text, [found.span()])
    return mark_differences(text, other)
