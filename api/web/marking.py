"""Which parts of a text to highlight. A template escapes the pieces, so no markup is made here."""

from collections.abc import Iterable

Pieces = list[tuple[str, bool]]  # each stretch of the text, and whether it is marked
Span = tuple[int, int]


def mark_spans(text: str, spans: Iterable[Span]) -> Pieces:
    pieces, done = [], 0
    for start, end in sorted(spans):
        if end > max(start, done):
            pieces += [(text[done:start], False), (text[max(start, done) : end], True)]
            done = end
    return [piece for piece in [*pieces, (text[done:], False)] if piece[0]]
