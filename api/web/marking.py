"""Which parts of a text to highlight. A template escapes the pieces, so no markup is made here."""

import re
from collections.abc import Iterable
from difflib import SequenceMatcher

from ...core.text import stems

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
    own, others = list(WORD.finditer(text)), WORD.findall(other.casefold())
    matcher = SequenceMatcher(None, [word[0].casefold() for word in own], others, autojunk=False)
    if matcher.ratio() < LEAST_LIKENESS:
        figures = [word for word in own if FIGURE.search(word[0]) and word[0].casefold() not in others]
        return mark_spans(text, [word.span() for word in figures])
    runs = [(first, end) for tag, first, end, _, _ in matcher.get_opcodes() if tag in ("replace", "delete")]
    return mark_spans(text, [(own[first].start(), own[end - 1].end()) for first, end in runs])


def mark_value(text: str, value: str | None, other: str) -> Pieces:
    """A table's row has only the digits of "$81,797 million"."""
    for wanted in [value, *FIGURE.findall(value)[:1]] if value else []:
        pattern = r"\s+".join(map(re.escape, wanted.split()))
        if found := re.search(rf"(?<!\w)(?<!\d[.,]){pattern}(?![.,]?\d)", text, re.IGNORECASE):
            return mark_spans(text, [found.span()])
    return mark_differences(text, other)
