"""How alike two texts are, from a small sample of each."""

import heapq
import zlib
from collections.abc import Iterable
from itertools import pairwise

from ..core.text import words

SAMPLE = 200
# With less in common, a text is another document, and not an edit of the first.
LEAST_LIKENESS = 0.6

Sketch = frozenset[int]


def sketch(texts: Iterable[str]) -> Sketch:
    """The lowest hashes of the pairs of neighbouring words, so that like texts give like samples."""
    pairs = pairwise(word for text in texts for word in words(text))
    return frozenset(heapq.nsmallest(SAMPLE, {zlib.crc32(" ".join(pair).encode()) for pair in pairs}))


def likeness(first: Sketch, second: Sketch) -> float:
    """From 0 to 1: the share of their pairs that both have."""
    if first == second:
        return 1
    sample = set(sorted(first | second)[:SAMPLE])
    return 2 * len(sample & first & second) / (len(sample & first) + len(sample & second))
