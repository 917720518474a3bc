"""Whether a sentence's figure measures what the claim's does."""

import re

from ...core.text import STOP_WORDS, written_words
from ...extraction.findings.terms import MEASURES, terms_of
from .excerpts import content_of
from .signs import Comparison
from .values import CUES, Match

_MEASURES_AND_POSTS = MEASURES | terms_of("deadline, CEO, CFO")
# "A bonus of $5", and "5 fires" or "5 days of sick leave"
_NOUN_BEFORE = re.compile(r"\b([a-z]+) of $")
_WORDS_AFTER = re.compile(r"(?: of)?((?: [a-z][a-z-]*){1,3})")
_PAIR_OF_WORDS = re.compile(r"(?=\b([^\W\d_]+)[ -]([^\W\d_]+)\b)")


def has_another_measure(pair: Comparison) -> bool:
    if (
        _is_of_another_kind(pair)
        or _swaps_the_measure(pair)
        or any(_is_a_stray(match, pair) for match in pair.figures)
    ):
        return True
    return bool(pair.figures) and all(_counts_another_thing(match, pair) for match in pair.figures)


def lacks_the_measure(pair: Comparison) -> bool:
    """A text that speaks of no debt, deadline or chief executive denies nothing about one."""
    wanted = terms_of(pair.claim) & _MEASURES_AND_POSTS
    return bool(wanted) and not wanted & _known(pair)


def _known(pair: Comparison) -> set[str]:
    return content_of(f"{pair.excerpt.heading}. {pair.excerpt.text}")


def _swaps_the_measure(pair: Comparison) -> bool:
    """The claim has a measure that no list knows, and the sentence gives its figure for a known one."""
    theirs = terms_of(pair.excerpt.best) & MEASURES
    opening = next((word for word in written_words(pair.claim) if terms_of(word)), "")
    return bool(theirs) and not theirs & pair.content and not content_of(opening) & _known(pair)


def _is_a_stray(match: Match, pair: Comparison) -> bool:
    """A neighbouring sentence may supply the figure, but not if it has nothing but a name of the claim."""
    sentence = pair.sentence_with(match.stated) if match.stated else pair.excerpt.best
    plain = " ".join(word for at, word in enumerate(written_words(sentence)) if not at or word.islower())
    return sentence != pair.excerpt.best and not content_of(plain) & pair.content


def _is_of_another_kind(pair: Comparison) -> bool:
    """Net profit is not operating profit, nor the training budget the budget."""
    best = pair.excerpt.best
    known = content_of(f"{pair.excerpt.heading}. {best}")
    for measure in terms_of(pair.claim) & terms_of(best) & MEASURES:
        if _kinds(measure, pair.claim) - known:
            return True
        theirs = _kinds(measure, best)
        is_also_plain = len(theirs) < sum(measure in terms_of(word) for word in written_words(best))
        if theirs and not theirs & pair.content and not is_also_plain and not _kinds(measure, pair.claim):
            return True
    return False


def _kinds(measure: str, text: str) -> set[str]:
    """The words that narrow the measure, where they stand just before it."""
    kinds: set[str] = set()
    for match in _PAIR_OF_WORDS.finditer(text):
        word, noun = match.groups()
        is_a_name = word[0].isupper() and (match.start() > 0 or word.isupper())
        is_sure = CUES["kind"].fullmatch(word)
        if measure in terms_of(noun) and (is_sure or not (is_a_name or _narrows_nothing(word))):
            kinds |= terms_of(word)
    return kinds


def _narrows_nothing(word: str) -> bool:
    return CUES["no_kind"].fullmatch(word) is not None


def _counts_another_thing(match: Match, pair: Comparison) -> bool:
    """Each has words at its figure that the other lacks altogether."""
    if match.stated is None:
        return False
    known = content_of(f"{pair.excerpt.heading}. {pair.sentence_with(match.stated)}")
    ours = _labels(pair.claim, match.claimed.start, match.claimed.end)
    theirs = _labels(pair.source, match.stated.start, match.stated.end)
    return any(
        _has_a_stranger(mine, known) and _has_a_stranger(other, pair.content) and not _are_people(mine, other)
        for mine, other in zip(ours, theirs, strict=True)
    )


def _labels(text: str, start: int, end: int) -> tuple[list[str], list[str]]:
    """The noun before a figure, and the words after it up to the first small one."""
    before, after = _NOUN_BEFORE.search(text, 0, start), _WORDS_AFTER.match(text, end)
    following = after[1].split() if after else []
    stop = next((at for at, word in enumerate(following) if word in STOP_WORDS), None)
    return [before[1]] if before else [], following[:stop]


def _has_a_stranger(label: list[str], known: set[str]) -> bool:
    return any(terms_of(word) and not content_of(word) & known for word in label)


def _are_people(*labels: list[str]) -> bool:
    return all(CUES["anyone"].search(" ".join(label)) for label in labels)
