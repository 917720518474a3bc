"""What two things have in common: the same answer to one question, or the same words for what they are."""

import re
from difflib import SequenceMatcher
from itertools import product

from ...core.text import STOP_WORDS, stem, stems
from ..retrieval.index import Index
from ..retrieval.seeds import Question
from .english import ENGLISH, countries_as_written, focus_of
from .nested import answer_part
from .quotes import quote_at
from .reading import is_about, likely_passages
from .results import Found, Step
from .sides import Sides

OPENING_SENTENCES = 2
_IN_COMMON = re.compile(r"\b(in common|both)\b")
# The verb, which follows the two names. Not "market share" or "per share".
_SHARE = re.compile(r"(^|\b(do|does|did) )share\b")
_WHAT_IT_IS = re.compile(r"\b(?:is|was|are|were) (?:also )?(?:an?|the|one of the) (.+)")
_WORD = re.compile(r"\w[\w'-]*|[^\w\s]")


def in_common(question: Question, sides: Sides) -> Found | None:
    if not (_IN_COMMON.search(question.text) or _SHARE.search(sides.rest)):
        return None
    respect = focus_of(question.text)[0]
    if re.fullmatch(ENGLISH["words"]["nationality"], respect):
        return _described_alike(question, sides, by_country=True)
    is_open = respect == "what" and "in common" in question.text
    if is_open or re.search(rf"(?i)\b(what|which) ({ENGLISH['words']['calling']})\b", question.text):
        return _described_alike(question, sides, by_country=False)
    found = _answered_alike(question.index, sides, respect) if stems(respect) else None
    # One passage may well say what "both" did, but hardly what the two have in common.
    return found or (None if re.search(r"\bboth\b", question.text) else Found((), ()))


def _answered_alike(index: Index, sides: Sides, respect: str) -> Found | None:
    first, second = (answer_part(index, f"What is the {respect} of {name}?") for name in sides.names)
    if not first or not second:
        return None
    shared = [answer for answer in first.answers if stems(answer) in map(stems, second.answers)]
    return Found(tuple(shared), first.steps + second.steps) if shared else None


def _described_alike(question: Question, sides: Sides, by_country: bool) -> Found | None:
    firsts, seconds = (_descriptions(question.index, name) for name in sides.names)
    for steps in product(firsts, seconds):
        shared = _longest_shared(*(_telling_words(step.end, by_country) for step in steps))
        if stems(shared) - question.stems:
            return Found((shared,), steps)
    # The reader would name something that is said of only one of them.
    return Found((), ()) if firsts and seconds else None


def _descriptions(index: Index, name: str) -> list[Step]:
    """From the sentences that introduce it: "Acme is a German maker of pumps"."""
    passages = [each.passage for each in likely_passages(Question(index, f"What is {name}?"))]
    return [
        Step(name, "is", said[1].rstrip("."), (quote,))
        for passage in [each for each in passages if is_about(each, name)][:1]
        for quote in (quote_at(passage, *place) for place in passage.sentences[:OPENING_SENTENCES])
        if (said := _WHAT_IT_IS.search(quote.quote))
    ]


def _longest_shared(ours: list[str], theirs: list[str]) -> str:
    """Gaps never match, so it stays within one phrase."""
    our_stems = [stem(word.lower()) or "our gap" for word in ours]
    their_stems = [stem(word.lower()) or "their gap" for word in theirs]
    run = SequenceMatcher(None, our_stems, their_stems, autojunk=False).find_longest_match()
    return " ".join(ours[run.a : run.a + run.size])


def _telling_words(description: str, by_country: bool) -> list[str]:
    """Its nationalities, or else its words in lower case, with a gap in place of each other word."""
    if by_country:
        return [each for country in countries_as_written(description) for each in (country, "")]
    return [word if word.islower() and word not in STOP_WORDS else "" for word in _WORD.findall(description)]
