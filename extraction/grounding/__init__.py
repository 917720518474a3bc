"""Checks what a model wrote against the text that it was to rest on. Code does this, never a model."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import pairwise
from pathlib import Path

from ...core.text import STOP_WORDS, stem, stems, unaccented, word_list, words, written_words
from ..values import find_amounts

# Words that speak of the evidence rather than of its subject, and so need not be in it.
COMMENTARY = frozenset(stem(word) for word in word_list(Path(__file__).with_name("commentary.txt")))
# Of the other words of a statement, the share that its sources must have.
LEAST_SHARE_OF_WORDS = 0.5

_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
# "One" and "two" count the sources as often as they give a figure.
_COUNTING = ("three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_NUMBER_WORDS = {word: str(number) for number, word in enumerate(_COUNTING, start=3)}
_QUOTATION = re.compile(r"[\"“„«]([^\"“”«»]+)[\"”“»]|(?<!\w)['‘]([^'‘’]+)['’](?!\w)")
_NEGATION = re.compile(r"(?i)\b(?:not|no|never|none|neither|nor|cannot|without)\b|n['’]t\b")


class Sources:
    def __init__(self, texts: Iterable[str | None]) -> None:
        self._text = "\n".join(text for text in texts if text)

    def inventions(self, statement: str) -> list[str]:
        """The names, numbers and quotations of `statement` that these sources lack."""
        capitalised = [
            word for word in written_words(statement) if word != word.lower() and not word[0].isdigit()
        ]
        found = [word for word in capitalised if not self._has_word(word.casefold())]
        found += [" ".join(pair) for pair in _name_pairs(statement) if self._is_spliced(pair)]
        found += self._figures(statement)
        quotations = [double or single for double, single in _QUOTATION.findall(statement)]
        return found + [each for each in quotations if f" {' '.join(words(each))} " not in self._wording]

    def support(self, statement: str, topic: str = "") -> bool:
        """Nothing is invented, and most words are theirs. `topic` lends words, but no names."""
        own = stems(statement) - COMMENTARY
        known = own & (self._stems | stems(topic))
        return not self.inventions(statement) and len(known) >= LEAST_SHARE_OF_WORDS * len(own)

    def _has_word(self, word: str) -> bool:
        return word in STOP_WORDS or stem(word) in COMMENTARY or stem(word) in self._stems

    def _is_spliced(self, pair: tuple[str, str]) -> bool:
        """True of "Ida Quinn", where the sources name Ida Voss and Orla Quinn."""
        if f" {' '.join(pair)} " in self._wording:
            return False
        starts_a_name = any(pair[0] == first for first, _ in self._pairs)
        return starts_a_name and any(pair[1] == second for _, second in self._pairs)

    def _figures(self, statement: str) -> list[str]:
        """An amount may be spelled in another way, but must keep its scale and currency."""
        known, wrong = {each.value for each in find_amounts(self._text)}, []
        numbers = _numbers(self._text)
        for amount in reversed(find_amounts(statement)):
            written = statement[amount.start : amount.end]
            # A table may give its currency in a header, and the figure bare.
            if amount.value not in known and f"{amount.value.amount:.0f}" not in numbers:
                wrong.append(written)
            statement = f"{statement[: amount.start]} {statement[amount.end :]}"
        return wrong + sorted(_numbers(statement) - numbers)

    @cached_property
    def _stems(self) -> set[str]:
        return stems(self._text)

    @cached_property
    def _wording(self) -> str:
        return f" {' '.join(words(self._text))} "

    @cached_property
    def _pairs(self) -> set[tuple[str, str]]:
        return set(_name_pairs(self._text))


def is_negated(text: str) -> bool:
    return bool(_NEGATION.search(text))


def _numbers(text: str) -> set[str]:
    digits = {re.sub(r",(?=\d{3})", "", number).lstrip("0") or "0" for number in _NUMBER.findall(text)}
    return digits | {_NUMBER_WORDS[word] for word in words(text) if word in _NUMBER_WORDS}


def _name_pairs(text: str) -> Iterator[tuple[str, str]]:
    for run in re.findall(r"[^\W\d_]+(?: [^\W\d_]+)+", unaccented(text)):
        for first, second in pairwise(run.split()):
            pair = first.casefold(), second.casefold()
            if first[0].isupper() and second[0].isupper() and STOP_WORDS.isdisjoint(pair):
                yield pair
