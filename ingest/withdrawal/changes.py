"""What has become of a document, and whether another text gives away what it has lost."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any

from ...core.ids import make_id
from ...core.text import STOP_WORDS, unaccented

_TOKEN = re.compile(r"\d+(?:[.,]\d+)+|[^\W_]+")
SENTENCE_END = re.compile(r"((?<=[.!?])\s+|\n+)")
WORDS_OF_A_QUOTE = 5


@dataclass(frozen=True)
class Change:
    """What became of a document: it was edited or moved, or has no `new_id` and was removed."""

    id: str
    sha256: str
    before: list[str] | None  # its passages, or None if they are no longer known
    new_id: str | None = None
    new_sha256: str | None = None
    after: str = ""
    is_part: bool = False  # of a file, so that its name comes from its text

    @property
    def is_rewritten(self) -> bool:
        return self.sha256 != self.new_sha256

    def holds(self, quote: str | None) -> bool:
        """Whether the quote still stands. What was read from a picture has none, and cannot be checked."""
        return not self.is_rewritten or bool(quote and " ".join(quote.split()) in self._squeezed)

    def passage_ids(self, document: str) -> list[str]:
        return [make_id(document, "passage", position) for position in range(len(self.before or ()))]

    @cached_property
    def loss(self) -> "Loss":
        return Loss(self.before, [self.after]) if self.is_rewritten else Loss([], [])

    @cached_property
    def touched(self) -> set[str]:
        """The words of the sentences that have gone."""
        sentences = (each for text in self.before or () for each in SENTENCE_END.split(text)[::2])
        return {word for each in sentences if not self.holds(each) for word in tokens(each)} - STOP_WORDS

    @cached_property
    def _squeezed(self) -> str:
        return " ".join(self.after.split())


class Loss:
    """What texts that have gone had, and those that remain lack. If they are unknown, all that those lack."""

    def __init__(self, gone: Iterable[str] | None, remaining: Iterable[str]) -> None:
        self._is_known = gone is not None
        self._gone, self._remaining = "\n".join(gone or ()), "\n".join(remaining)

    @cached_property
    def words(self) -> set[str]:
        return set(tokens(self._gone)) - self._kept

    def has_word_of(self, text: str) -> bool:
        own = set(tokens(text))
        return not own.isdisjoint(self.words) if self._is_known else not own <= self._kept

    def has_phrase_of(self, text: str) -> bool:
        """Whether the text has a lost word, or two words that no longer stand together."""
        return self.has_word_of(text) or not self._pairs.isdisjoint(pairwise(tokens(text)))

    def has_detail_of(self, text: str) -> bool:
        """Whether the text has a lost name, number or quote. Ordinary words are shared with any document."""
        own = tokens(text)
        return not (self._details.isdisjoint(own) and self._quotes.isdisjoint(_runs(own)))

    @cached_property
    def _kept(self) -> set[str]:
        return set(tokens(self._remaining)) | STOP_WORDS

    @cached_property
    def _pairs(self) -> set[tuple[str, str]]:
        return set(pairwise(tokens(self._gone))) - set(pairwise(tokens(self._remaining)))

    @cached_property
    def _details(self) -> set[str]:
        written = set(_TOKEN.findall(unaccented(self._gone)))
        ordinary = {each for each in written if each.isalpha() and each.islower()}
        return {word for word in self.words - ordinary if len(word) > 1}

    @cached_property
    def _quotes(self) -> set[tuple[str, ...]]:
        return set(_runs(tokens(self._gone))) - set(_runs(tokens(self._remaining)))


def tokens(text: str) -> list[str]:
    """Split text into words, of which 4.2 is one."""
    return _TOKEN.findall(unaccented(text).casefold())


def texts_in(value: Any) -> Iterator[str]:
    """The strings of a piece of JSON, but for its ids and labels."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, list):
        yield from (text for each in value for text in texts_in(each))
    elif isinstance(value, dict):
        labels = ("id", "kind", "tier", "section", "about", "document", "documents")
        yield from texts_in(
            [each for name, each in value.items() if name not in labels and "_id" not in name]
        )


def _runs(words: list[str]) -> Iterator[tuple[str, ...]]:
    return zip(*(words[start:] for start in range(WORDS_OF_A_QUOTE)), strict=False)
