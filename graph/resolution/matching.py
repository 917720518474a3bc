"""Whether two names stand for the same thing.

rapidfuzz gives the score, and vetoes overrule it: "John Smith" and "Joan Smith" score 90.
"""

import re
from dataclasses import dataclass
from typing import Literal

from anyascii import anyascii
from rapidfuzz import fuzz

from ...core.choices import choose
from ...core.errors import UsageError
from ...core.extraction import EntityType
from .names import Name, is_acronym, normalise
from .people import compare_people
from .things import compare_acronym, compare_things

LONGEST_NAME = 500
TRANSCRIBED_SCORE = 80
NUMERALS = {"ii", "iii", "iv", "vi", "vii", "viii", "ix", "xi", "xii"}


@dataclass(frozen=True)
class Match:
    """How two names compare.

    `score` is the likeness of their letters, from 0 to 100. It does not decide by itself.
    """

    decision: Literal["same", "review", "different"]
    score: float
    reason: str


def match_given(a: str, b: str, type: str) -> Match:
    """Compare two names of a type, as a person has typed them."""
    for text in (a, b):
        if not 0 < len(text.strip()) <= LONGEST_NAME:
            raise UsageError(f"A name has from 1 to {LONGEST_NAME} characters.")
    chosen = choose(EntityType, type, "entity type")
    if chosen in (EntityType.MONEY, EntityType.DATE):
        return _match_values(a, b, chosen)
    return match_written(a, b, chosen)


def match_written(a: str, b: str, type: EntityType) -> Match:
    """Compare two names as they are written, which also sees acronyms by their capitals."""
    first, second = normalise(a, type), normalise(b, type)
    found = match(first, second)
    if first.letters == second.letters:
        return found
    if first.letters.isascii() != second.letters.isascii():
        return _match_transcribed(a, b, type) or found
    for text, short, long_text, long in ((a, first, b, second), (b, second, a, first)):
        if is_acronym(text) and (outcome := compare_acronym(short, long, long_text)):
            return Match(outcome[0], found.score, outcome[1])
    return found


def match(a: Name, b: Name) -> Match:
    """Compare two names. For a short form "same" means that it fits: it joins only if no other does."""
    score = round(fuzz.ratio(a.letters, b.letters), 1)
    if a.type is not b.type:
        return Match("different", score, "other types")
    if _numbers(a) != _numbers(b):
        return Match("different", score, "other digits")
    compare = compare_people if a.type is EntityType.PERSON else compare_things
    decision, reason = compare(a, b, score)
    return Match(decision, score, reason)


def _match_transcribed(a: str, b: str, type: EntityType) -> Match | None:
    """Compare names of two scripts in Latin letters. That is too loose for a merge, so it gives a review."""
    first, second = (normalise(anyascii(text), type) for text in (a, b))
    found = match(first, second)
    is_alike = found.score >= TRANSCRIBED_SCORE and _numbers(first) == _numbers(second)
    if is_alike or found.decision != "different":
        return Match("review", found.score, "alike in Latin letters")
    return None


def _numbers(name: Name) -> list[str]:
    numerals = [] if name.type is EntityType.PERSON else [word for word in name.words if word in NUMERALS]
    return re.findall(r"\d+", " ".join(name.words)) + numerals


def _match_values(a: str, b: str, type: EntityType) -> Match:
    from ...extraction.language.dates import find_dates
    from ...extraction.language.money import find_amounts

    values = []
    for text in (a, b):
        found = list(find_amounts(text) if type is EntityType.MONEY else find_dates(text))
        if len(found) != 1:
            raise UsageError(f"{text} cannot be read as one value of the type {type}.")
        values.append(found[0].value)
    if values[0] == values[1]:
        return Match("same", 100.0, "the same value")
    return Match("different", 0.0, "other values")
