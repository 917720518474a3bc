"""Reads a sentence for what the judge compares: its values, its stance, its names and its other words."""

import re
from dataclasses import dataclass
from functools import lru_cache

from ...core.text import STOP_WORDS, stem, words, written_words
from ..language.measures import terms_of
from ..language.modality import Stance, is_forecast, is_supposed, stance_of, without_stance
from ..language.patterns import blanked
from ..language.values import Value, values_in

# A column's heading gives the unit: "Cost (£000): 250".
_UNIT_IN_HEADER = re.compile(
    r" ?\((?P<currency>[$€£]|USD|EUR|GBP) ?(?:(?P<thousand>.?000s?|k)|(?P<million>m|millions?))?\)"
    r": (?P<number>\d[\d,]*(?:\.\d+)?)"
)


@dataclass(frozen=True)
class Claim:
    text: str
    values: tuple[Value, ...]
    stance: Stance
    words: tuple[str, ...]  # those that carry meaning, in order and as written, without values and stance
    names: tuple[str, ...]  # of those, the ones with a capital that does not just open the sentence
    is_unreal: bool  # a forecast, a proposal or a supposition

    def written(self, value: Value) -> str:
        return self.text[value.start : value.end]


@lru_cache(maxsize=4096)
def parse(sentence: str) -> Claim:
    text = _UNIT_IN_HEADER.sub(_spelt_out, " ".join(sentence.split()))
    values = tuple(values_in(text))
    rest = text
    for value in values:
        rest = blanked(rest, value.start, value.end)
    written = written_words(without_stance(rest))
    opening = written_words(text)[:1]
    kept = tuple(
        word for word in written if word.casefold() not in STOP_WORDS or word.isupper() > (len(word) < 2)
    )
    names = tuple(
        word for word in kept if word != word.lower() and ([word] != opening or word[1:] != word[1:].lower())
    )
    return Claim(text, values, stance_of(rest), kept, names, is_forecast(text) or is_supposed(text))


@lru_cache(maxsize=20_000)
def content_of(text: str) -> frozenset[str]:
    """The stems of all its words, and the terms that stand for their synonyms."""
    return frozenset(map(stem, words(text))) | terms_of(text)


def is_in(word: str, content: frozenset[str]) -> bool:
    return not content_of(word).isdisjoint(content)


def _spelt_out(match: re.Match[str]) -> str:
    scale = next((f" {name}" for name in ("thousand", "million") if match[name]), "")
    return f": {match['currency']}{match['number']}{scale}"
