"""Answers a question about two things: it is put for each, and code compares the two values."""

import re
from dataclasses import dataclass
from itertools import pairwise, product

from ...core.text import STOP_WORDS, capitalised, stems
from ...extraction.language.values import Fit, Value, fit, values_in
from ..retrieval.seeds import Question
from .descriptions import answer_part
from .results import Found
from .wording import AUXILIARY, CUES, Asks, asked_for, name_places

LONGEST_QUESTION = 300
SCALES = ("earlier", "later", "smaller", "greater")
_JOINT = re.compile(r"[\"”]?(?: [a-z]+)?,? (?P<joint>or|and) (?:the )?(?:[a-z]+ ){0,2}[\"“]?")
_THAN = re.compile(r"(?P<between> .*\b(?:than|before|after)) (?:(?:that|the \w+) of )?(?:the )?[\"“]?")
_OPENING = re.compile(rf"(?i)^(?:(?:which|what)(?: (?!(?:{AUXILIARY})\b)[\w-]+)?|who|{AUXILIARY})\b")
_ROLE = re.compile(
    r"\b(?:(?:has|have|with) the|whose) (?P<before>\w+er )?(?P<role>\w+)(?(before)$|(?: who| that)? (?=\w))"
)
_BOTH = re.compile(r"\bboth\b")
_SINGULAR = {"are": "Is", "were": "Was", "do": "Does", "have": "Has"}
_SAME = re.compile(r"\b(?:same|(?P<different>different)) (?P<respect>[a-z]+)")


@dataclass(frozen=True)
class Sides:
    names: tuple[str, str]
    rest: str  # the question without the names and the words that ask
    is_a_choice: bool


def by_comparison(question: Question) -> Found | None:
    sides = _sides_of(question)
    if sides is None:
        return None
    if not sides.is_a_choice and (same := _SAME.search(sides.rest)):
        return _are_alike(question, sides, same["respect"], wants_same=not same["different"])
    scale = next((each for each in SCALES if CUES.has(each, sides.rest)), None)
    if scale:
        return _compare(question, sides, scale)
    return _holds_of_both(question, sides) if not sides.is_a_choice and _BOTH.search(sides.rest) else None


def _holds_of_both(question: Question, sides: Sides) -> Found | None:
    """Answer "Are A and B both in Cork?" for each. One no is enough, but a yes takes two."""
    auxiliary = question.text.split()[0]
    auxiliary, rest = _SINGULAR.get(auxiliary.lower(), auxiliary), _BOTH.sub("", sides.rest).strip()
    parts = [answer_part(question.index, f"{auxiliary} {name} {rest}?") for name in sides.names]
    verdicts = [each.answers for each in parts if each]
    if ("no",) not in verdicts and verdicts != [("yes",)] * 2:
        return None
    found = [each for each in parts if each]
    steps, verdict = (
        tuple(step for each in found for step in each.steps),
        "no" if ("no",) in verdicts else "yes",
    )
    return Found((verdict,), steps, confidence=min(each.confidence for each in found))


def _sides_of(question: Question) -> Sides | None:
    text, wants_yes_or_no = question.text.rstrip("?. "), asked_for(question.text) is Asks.YES_OR_NO
    places = [(start, min(end, len(text))) for start, end in name_places(question)]
    for (start, first_end), (second_start, end) in reversed(list(pairwise(places))):
        joint, than = (each.fullmatch(text, first_end, second_start) for each in (_JOINT, _THAN))
        is_a_choice = bool(joint and joint["joint"] == "or")
        if len(text) <= LONGEST_QUESTION and (is_a_choice or (wants_yes_or_no and (joint or than))):
            between = than["between"] if than and not joint else ""
            rest = _OPENING.sub("", f"{text[:start].rstrip(', :')}{between} {text[end:].lstrip(', ')}")
            names = text[start:first_end].strip('"”'), text[second_start:end].strip('"”')
            return Sides(names, " ".join(rest.split()).removesuffix(" the"), is_a_choice)
    return None


def _compare(question: Question, sides: Sides, scale: str) -> Found:
    """Compare two sides' values. If one has none there is no answer, as the reader would only guess."""
    is_in_time = scale in ("earlier", "later")
    found = [_value_for(question, name, sides.rest, scale) for name in sides.names]
    first, second = (
        [v for answer in each.answers for v in values_in(f": {answer}")[:1]] if each else [] for each in found
    )
    orders = {_order(a, b) for a, b in product(first, second) if a.is_date == is_in_time}
    if not orders or None in orders:
        return Found((), (), confidence=0)
    winners = [sides.names[(order > 0) != (scale in ("later", "greater"))] for order in orders if order]
    answers = set(winners) or {"neither"}
    if not sides.is_a_choice:
        answers = {"yes" if each == sides.names[0] else "no" for each in answers}
    return _worked_out(sides, sorted(answers), [each for each in found if each])


def _value_for(question: Question, name: str, rest: str, scale: str) -> Found | None:
    role = _ROLE.search(rest) if scale in ("earlier", "later") else None
    if role and stems(role["role"]) and not stems(role["role"]) <= stems("date deadline"):
        name, rest = f"the {role['role']} of {name}", f"{role['before'] or ''}{rest[role.end() :]}"
    said = " ".join(
        word for word in CUES.without(scale, rest).split() if word not in STOP_WORDS or word == "out"
    )
    if scale in ("earlier", "later"):
        wordings = (
            [f"When is {name} {said}?", f"When did {name} {said}?"]
            if said
            else [f"When was {name} born or made?"]
        )
    else:
        wordings = [f"What is the {said or 'size'} of {name}?", f"How many {said} does {name} have?"]
    parts = (answer_part(question.index, wording) for wording in wordings)
    return next(
        (each for each in parts if each and not each.is_quoted and values_in(f": {' '.join(each.answers)}")),
        None,
    )


def _order(a: Value, b: Value) -> int | None:
    """1 if `a` is the greater. None if the two cannot be told apart, as euros and dollars cannot."""
    if a.unit != b.unit or a.is_bound or b.is_bound:
        return None
    if fit(a, b) is Fit.FAILS or (not a.is_date and a.middle != b.middle):
        return 1 if a.middle > b.middle else -1
    return 0 if (a.low, a.high) == (b.low, b.high) else None


def _are_alike(question: Question, sides: Sides, respect: str, wants_same: bool) -> Found | None:
    parts = [answer_part(question.index, f"What is the {respect} of {name}?") for name in sides.names]
    found = [each for each in parts if each and each.answers and not each.is_quoted]
    if len(found) < len(parts):
        return None
    first, second = (stems(" ".join(each.answers)) for each in found)
    return _worked_out(sides, ["yes" if (first <= second or second <= first) == wants_same else "no"], found)


def _worked_out(sides: Sides, answers: list[str], found: list[Found]) -> Found:
    values = [" or ".join(each.answers).rstrip(".") for each in found]
    working = "; ".join(f"{name}: {value}" for name, value in zip(sides.names, values, strict=True))
    steps = tuple(step for each in found for step in each.steps)
    confidence = min(each.confidence for each in found)
    return Found(tuple(answers), steps, len(answers) > 1, f"{capitalised(working)}.", confidence)
