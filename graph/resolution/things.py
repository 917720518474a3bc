"""Compares the names of two organisations, projects, places, products, concepts or documents."""

from collections.abc import Sequence
from functools import cache

from rapidfuzz.distance import OSA

from ...core.extraction import EntityType
from ...core.names import LEGAL_FORMS, name_words
from ...core.places import is_region
from ...core.text import stem, word_list
from .names import SHORTEST_ACRONYM, SMALL_WORDS, WORDS, Name, Outcome, is_within

SAME_SCORE = 92
REVIEW_SCORE = 90
LONGEST_ACRONYM = 10
MOST_LETTERS_OF_A_WORD = 3
DESCRIPTORS = word_list(WORDS / "descriptors.txt")


def compare_things(a: Name, b: Name, score: float) -> Outcome:
    if a.letters == b.letters:
        reason = "the same name"
    elif score >= SAME_SCORE and _differ_by_a_slip(a, b):
        reason = "one letter apart"
    elif doubt := _doubt(a, b, score):
        return "review", doubt
    else:
        return "different", "other names"
    if a.suffix and b.suffix and a.suffix != b.suffix:
        return "review", "other legal forms, as sister companies have"
    return "same", reason


def compare_acronym(short: Name, long: Name, written: str) -> Outcome | None:
    """Compare an acronym with a name, also as it is `written`. None if the acronym says nothing of it."""
    if short.type not in SHORTEST_ACRONYM or not 2 <= len(short.letters) <= LONGEST_ACRONYM:
        return None
    if long.initials and long.initials.letters == short.letters:
        return "same", "its initials"
    words = name_words(written)
    if len(long.words) > 1 and short.letters in long.words:
        if set(long.words) - {short.letters} <= DESCRIPTORS:
            return "review", "the same but for words such as Group"
        return "different", "a branch or a product, named after the acronym"
    if len(words) > 1 and _spells(short.letters, words):
        return "review", "nearly its initials"
    if len(short.letters) > 2 and long.initials and sorted(long.initials.letters) == sorted(short.letters):
        return "review", "its initials in another order, as in another language"
    return None


def _differ_by_a_slip(a: Name, b: Name) -> bool:
    """Whether they differ by one letter inside a long word, or a plural."""
    # Zambia and Gambia differ at an end.
    if a.outline is None or a.outline != b.outline or len(a.words) != len(b.words):
        return False
    differing = [(x, y) for x, y in zip(a.words, b.words, strict=True) if x != y]
    return len(differing) == 1 and OSA.distance(*differing[0]) == 1


def _doubt(a: Name, b: Name, score: float) -> str | None:
    """Why someone should look at two names that are not the same outright."""
    short, long = sorted((a, b), key=lambda name: (len(_telling(name)), len(name.letters), name))
    few, many = _telling(short), _telling(long)
    if sorted(map(stem, few)) == sorted(map(stem, many)):
        return "the same words, in another order or form"
    if score >= REVIEW_SCORE and len(a.words) == len(b.words):
        return "similar names"
    if a.type is EntityType.DOCUMENT:
        return None
    if any(name.initials and name.initials.letters in other.words[:2] for name, other in ((a, b), (b, a))):
        return "its initials, with another word" if len(few) == 2 else None
    if _abbreviates(few, many):
        return "the same but for abbreviations"
    return _shortening(short, long) if a.type is EntityType.ORGANIZATION else None


def _telling(name: Name) -> list[str]:
    return [word for word in name.words if word not in SMALL_WORDS] or list(name.words)


def _shortening(short: Name, long: Name) -> str | None:
    few, many = _telling(short), _telling(long)
    if _starts_with(many, few):
        rest = many[len(few) :]
        if set(rest) <= DESCRIPTORS:
            return "the same but for words such as Group"
        # A name that says what it is, with more after it, names a part of that body.
        is_whole = few[-1] in DESCRIPTORS or few[0] in DESCRIPTORS
        is_branch = is_region(rest[-1]) or (is_whole and "of" not in long.words[len(short.words) :][:1])
        is_near = len(rest) == 1 or len(few) > 1 or rest[-1] in DESCRIPTORS or long.words[1] in SMALL_WORDS
        return "the start of the name" if is_near and not is_branch else None
    if many[-len(few) :] == few:
        before = long.words[: -len(short.words)]
        return None if {"of", "s"} & set(before) else "the end of the name"
    if len(few) > 1 and few[0] == many[0] and few[-1] != many[-1] and is_within(few, many):
        return "the name without some of its words"
    if len(few) > 2 and few[:-1] == many[:-1] and not (is_region(few[-1]) or is_region(many[-1])):
        return "the same but for the last word" if {few[-1], many[-1]} & DESCRIPTORS else None
    return None


def _starts_with(many: list[str], few: list[str]) -> bool:
    *start, last = few
    return many[: len(start)] == start and _is_clipped(last, many[len(start)])


def _abbreviates(few: Sequence[str], many: Sequence[str]) -> bool:
    """Word for word: "Intl" for International, or "US" for United States within a longer name."""

    @cache
    def fits(here: int, there: int) -> bool:
        if here == len(few) or there == len(many):
            return here == len(few) and there == len(many)
        word = few[here]
        if (_is_clipped(word, many[there]) or _is_clipped(many[there], word)) and fits(here + 1, there + 1):
            return True
        initials = "".join(other[0] for other in many[there : there + len(word)])
        return word == initials and fits(here + 1, there + len(word))

    return bool(set(few) & set(many)) and fits(0, 0)


def _is_clipped(short: str, long: str) -> bool:
    if short == long:
        return True
    is_contracted = short[:-1] == long[: len(short) - 1] and short[-1] == long[-1]
    return 3 <= len(short) < len(long) - 2 and (long.startswith(short) or is_contracted)


def _spells(acronym: str, words: list[str]) -> bool:
    """Whether the words spell the acronym, each with its initial and perhaps more. One may be passed over."""

    @cache
    def fits(letter: int, position: int, may_skip: bool) -> bool:
        if position == len(words):
            return letter == len(acronym)
        word = words[position]
        for end in range(letter + 1, min(letter + MOST_LETTERS_OF_A_WORD, len(acronym)) + 1):
            is_drawn = word[0] == acronym[letter] and is_within(acronym[letter:end], word)
            if is_drawn and fits(end, position + 1, may_skip):
                return True
        if word in SMALL_WORDS or word in LEGAL_FORMS or len(word) == 1:
            return fits(letter, position + 1, may_skip)
        return may_skip and fits(letter, position + 1, False)

    return fits(0, 0, len(acronym) > 2)
