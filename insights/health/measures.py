"""Counts what quality needs from a document's text. The counts are stored, and hold none of that text."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from ...graph.database import Row
from .wording import ENGLISH_MARKERS, PLACEHOLDER, TODO

# Raise it when the counting changes, and the stored counts are taken again.
VERSION = 1
LONG_PARAGRAPH = 150
SHORTEST_SENTENCE = 3
LEAST_ENGLISH_SHARE = 0.08
_WORD = re.compile(r"[^\W\d_]+(?:['’][a-z]+)?")
_SENTENCE_END = re.compile(r"""[.!?:;。]["'”’)\]]*$""")
_VOWELS = re.compile(r"[aeiouy]+")
_SILENT_ENDING = re.compile(r"(?:[^aeiouyl]e|[aeiouy]le|[^aeiouytd]ed|[^aeiouyscgxzhl]es)$")


@dataclass(frozen=True)
class Measures:
    words: int = 0
    prose_words: int = 0  # in whole sentences: no headings, rows or code
    sentences: int = 0
    syllables: int = 0
    english_words: int = 0
    long_paragraph_words: int = 0
    sections: int = 0
    todos: int = 0
    placeholders: int = 0
    empty_sections: int = 0
    names: int = 0  # each counted once for every passage that has it

    @property
    def is_english(self) -> bool:
        return self.english_words >= LEAST_ENGLISH_SHARE * self.prose_words


@dataclass(frozen=True)
class Gap:
    kind: str  # the field of `Measures` that counts it
    start: int
    end: int


def measure(passages: list[Row], names: int) -> Measures:
    counts = Counter(names=names, sections=len({each["section"] for each in passages} - {None}))
    for passage in passages:
        counts["words"] += len(passage["text"].split())
        counts.update(gap.kind for gap in gaps(passage))
        counts.update(_prose_counts(passage))
    return Measures(**counts)


def gaps(passage: Row) -> Iterator[Gap]:
    """Find a passage's to-dos, placeholders and empty sections, at most one for a sentence."""
    for start, end in _sentences(passage):
        sentence = passage["text"][start:end]
        if start in passage["empty_sections"]:
            yield Gap("empty_sections", start, end)
        elif TODO.search(sentence):
            yield Gap("todos", start, end)
        elif PLACEHOLDER.search(sentence):
            yield Gap("placeholders", start, end)


def _sentences(passage: Row) -> Iterator[tuple[int, int]]:
    """Yield the spans of a passage's sentences, without its code, which alone holds line breaks."""
    text = passage["text"]
    for start, following in pairwise([*passage["sentence_starts"], len(text)]):
        sentence = text[start:following].rstrip()
        if "\n" not in sentence:
            yield start, start + len(sentence)


def _prose_counts(passage: Row) -> Counter[str]:
    text = passage["text"]
    counts: Counter[str] = Counter()
    paragraphs: Counter[int] = Counter()
    for start, end in _sentences(passage):
        sentence = text[start:end]
        words = _WORD.findall(sentence.lower())
        if len(words) >= SHORTEST_SENTENCE and _SENTENCE_END.search(sentence) and " | " not in sentence:
            counts["sentences"] += 1
            counts["prose_words"] += len(words)
            counts["syllables"] += sum(map(_syllables, words))
            counts["english_words"] += sum(word in ENGLISH_MARKERS for word in words)
            paragraphs[text.count("\n", 0, start)] += len(words)
    counts["long_paragraph_words"] = sum(words for words in paragraphs.values() if words > LONG_PARAGRAPH)
    return counts


@lru_cache(maxsize=100_000)
def _syllables(word: str) -> int:
    return max(1, len(_VOWELS.findall(word)) - bool(_SILENT_ENDING.search(word)))
