"""Answers a question about two things, from what the documents say of each."""

import re

from ...core.text import stems
from ..retrieval.index import Index
from ..retrieval.seeds import Question, share
from .chained import read_chains
from .common import in_common
from .comparing import compare, scale_of, working
from .composing import answer_from
from .english import ASKING, ENGLISH, countries_in
from .nested import answer_part
from .quotes import quote_at
from .reading import is_about, likely_passages, read
from .results import Answer, Found, Step
from .sides import Sides, sides_of
from .yes_or_no import holds

_A_CHOICE = re.compile(r"(?i)(which|who|what)\b[^,]*, [^,]* or [^,]*$")
_SAME = re.compile(r"\b(?P<word>same|different) (?P<respect>[a-z]+(?: of [a-z]+)?)")


def by_sides(question: Question) -> Answer | None:
    sides = sides_of(question)
    found = sides and _about_both(question, sides)
    return answer_from(question, found) if found else None


def _about_both(question: Question, sides: Sides) -> Found | None:
    index = question.index
    if sides.wants_yes_or_no and (same := _SAME.search(sides.rest)):
        return _are_alike(index, sides, same["respect"], same["word"] == "same")
    is_a_choice = sides.joint == "or" or re.search(r"(?i)\b(out of|between|which of)\b", question.text)
    scale = scale_of(sides)
    if scale and sides.joint == "than":
        # "Which firm did A work for before B?" compares nothing.
        is_comparison = sides.wants_yes_or_no or re.match(r"(?i)(by )?how\b", question.text)
        return compare(index, sides, scale) if is_comparison else None
    if scale and is_a_choice:
        # The reader cannot compare, and would pick a side all the same.
        return compare(index, sides, scale) or _stated(question, sides, scale["words"])
    if sides.wants_yes_or_no and sides.joint == "and":
        return _holds_for_both(index, sides)
    if sides.joint == "and":
        return in_common(question, sides)
    if sides.joint != "or" or scale:
        return None
    return _choose(index, sides) or (_read_side(question, sides) if _A_CHOICE.match(question.text) else None)


def _read_side(question: Question, sides: Sides) -> Found:
    """The reader's answer, if it is one of the two that are offered."""
    found = read_chains(question)
    is_a_side = found and any(
        stems(found.answers[0]) <= stems(name) or stems(name) <= stems(found.answers[0])
        for name in sides.names
    )
    return found if found and is_a_side else Found((), ())


def _stated(question: Question, sides: Sides, comparative: str) -> Found:
    """The side that a sentence itself calls the larger or the first. Failing that, there is no answer."""
    found = read(question)
    is_stated = found and re.search(rf"\b({comparative})\b", found.steps[0].quotes[0].quote)
    if found and is_stated and any(stems(found.answers[0]) <= stems(name) for name in sides.names):
        return found
    return Found((), ())


def _are_alike(index: Index, sides: Sides, respect: str, asks_for_same: bool) -> Found | None:
    wordings = [f"What is the {respect} of {{}}?"]
    is_of_countries = re.fullmatch(ENGLISH["words"]["nationality"], respect.split()[0])
    if is_of_countries:
        wordings = ["What is the nationality of {}?", "In which country is {}?"]
    elif re.search(r"\b(located|based|in the)\b", sides.rest):
        wordings = [f"In which {respect} is {{}}?"]
    meaning = countries_in if is_of_countries else lambda text: stems(text) - stems(respect)
    values, found = [], []
    for name in sides.names:
        parts = (answer_part(index, wording.format(sides.subject(name))) for wording in wordings)
        part = next((each for each in parts if each and meaning(" ".join(each.answers))), None)
        if part is None:
            return None
        values.append(meaning(" ".join(part.answers)))
        found.append(part)
    first, second = values
    is_same = bool(first & second) if is_of_countries else first <= second or second <= first
    answer = "yes" if is_same == asks_for_same else "no"
    return Found((answer,), found[0].steps + found[1].steps, working=working(sides, *found))


def _holds_for_both(index: Index, sides: Sides) -> Found | None:
    auxiliary, _, said = sides.rest.partition(" ")
    said = " ".join(word for word in said.split() if word != "both")
    parts = [holds(Question(index, f"{auxiliary} {sides.subject(name)} {said}?")) for name in sides.names]
    denied = [part for part in parts if part and part.answers == ("no",)]
    if denied:
        return denied[0]
    first, second = parts
    return Found(("yes",), first.steps + second.steps) if first and second else None


def _choose(index: Index, sides: Sides) -> Found | None:
    """The side of which a passage says more of what the question says."""
    fits = sorted((_fit(index, name, sides.rest) for name in sides.names), key=lambda fit: fit[0])
    (worse, _), (better, step) = fits
    return Found((step.start,), (step,)) if step and better > worse and better >= 0.5 else None


def _fit(index: Index, name: str, said: str) -> tuple[float, Step | None]:
    passages = [each.passage for each in likely_passages(Question(index, f"{name} {said}"))]
    if not passages:
        return 0, None
    asked = stems(said) - ASKING
    passage = next((each for each in passages if is_about(each, name)), passages[0])
    quotes = [quote_at(passage, *place) for place in passage.sentences]
    quote = max(quotes, key=lambda quote: share(asked, stems(quote.quote)))
    return share(asked, passage.stems), Step(name, "fits", said, (quote,))
