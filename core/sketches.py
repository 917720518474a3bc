"""Estimates how much text two documents share, from a bottom-k MinHash sketch of each."""

import heapq
import zlib
from collections.abc import Iterable
from itertools import pairwise

from .text import words

SKETCH_SIZE = 256
# With less in common, a text is another document, and not an edit of the first.
LEAST_LIKENESS = 0.6

Sketch = frozenset[int]


def minhash(shingles: Iterable[str]) -> Sketch:
    """Keep the lowest hashes, so that like texts give like samples."""
    return frozenset(heapq.nsmallest(SKETCH_SIZE, {zlib.crc32(each.encode()) for each in shingles}))


def jaccard(first: Sketch, second: Sketch) -> float:
    """Estimate the share of all the shingles that both texts have."""
    sample = sorted(first | second)[:SKETCH_SIZE]
    return len((first & second).intersection(sample)) / len(sample) if sample else 1.0


def sketch(texts: Iterable[str]) -> Sketch:
    """Sketch the pairs of neighbouring words, most of which outlast an edit."""
    return minhash(map(" ".join, pairwise(word for text in texts for word in words(text))))


def likeness(first: Sketch, second: Sketch) -> float:
    """Estimate Dice's coefficient, from 0 to 1."""
    shared = jaccard(first, second)
    return 2 * shared / (1 + shared)
