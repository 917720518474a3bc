"""Compares the names of two people."""

from collections.abc import Callable, Sequence

from rapidfuzz.distance import OSA

from ...core.text import word_list
from .names import SMALL_WORDS, WORDS, Name, Outcome, word_groups

# Shorter names that are a letter apart are other names: Jon, John and Joan.
SHORTEST_NAME_WITH_A_SLIP = 5
TITLES = word_list(WORDS / "titles.txt")
_NICKNAMES = {(a, b) for group in word_groups(WORDS / "nicknames.txt") for a in group for b in group}


def compare_people(a: Name, b: Name, score: float) -> Outcome:
    short, long = sorted((a, b), key=lambda name: (len(name.words), name))
    if a.suffix != b.suffix:
        if len(short.words) == 1 and not short.suffix and short.words[0] in long.words:
            return "review", "one name alone, without the generation"
        return "different", "other generations"
    if a.words[-1] == b.words[-1] and (outcome := _within_a_family(a.words[:-1], b.words[:-1])):
        return outcome
    if a.letters == b.letters or sorted(a.words) == sorted(b.words):
        return "review", "the same name, in another order or spacing"
    if _is_part([word for word in short.words if word not in TITLES], long.words):
        return "review", "a part of the name"
    if _is_variant(short.words, long.words):
        return "review", "a familiar form, or another spelling"
    if a.words[-1] != b.words[-1]:
        return "different", "other family names"
    return "different", "other middle names" if _could_be(a.words[0], b.words[0]) else "other given names"


def _within_a_family(a: Sequence[str], b: Sequence[str]) -> Outcome | None:
    if "".join(a) == "".join(b):
        return "same", "the same name"
    if not a or not b:
        return "same", "the family name alone"
    fewer, more = sorted((a[1:], b[1:]), key=len)
    if _could_be(a[0], b[0]) and _in_order(fewer, more, _could_be):
        return "same", "the same but for initials or middle names"
    return None


def _is_part(few: Sequence[str], many: Sequence[str]) -> bool:
    """Whether a name is part of another: a given name, one of two family names, or one without its title."""
    is_telling = any(len(word) > 1 and word not in SMALL_WORDS for word in few)
    return is_telling and set(few) < set(many)


def _is_variant(few: Sequence[str], many: Sequence[str]) -> bool:
    if len(few) == 1:
        return _is_slip(few[0], many[-1]) or (len(many) > 1 and (few[0], many[0]) in _NICKNAMES)
    same_family = few[-1] == many[-1] or _is_slip(few[-1], many[-1])
    return same_family and _in_order(few[:-1], many[:-1], _is_like, at_start=len(few[0]) == 1)


def _in_order(
    few: Sequence[str], many: Sequence[str], fits: Callable[[str, str], bool], at_start: bool = False
) -> bool:
    if at_start and not fits(few[0], many[0]):
        return False
    remaining = iter(many)
    return all(any(fits(word, other) for other in remaining) for word in few)


def _could_be(a: str, b: str) -> bool:
    return a in (b, b[0]) or b == a[0]


def _is_like(a: str, b: str) -> bool:
    short, long = sorted((a, b), key=len)
    is_clipped = len(short) >= 3 and len(long) > len(short) + 1 and long.startswith(short)
    return a == b or short == long[0] or is_clipped or (a, b) in _NICKNAMES or _is_slip(a, b)


def _is_slip(a: str, b: str) -> bool:
    shortest = min(len(a), len(b))
    return shortest >= SHORTEST_NAME_WITH_A_SLIP and OSA.distance(a, b) <= (2 if shortest >= 8 else 1)
