"""Answers from the inside out a question that describes something: "the supplier for Project X"."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ...core.text import stems
from ..paths.answering import found_by_path
from ..retrieval.index import Index
from ..retrieval.seeds import Question
from .passages import read
from .results import Found
from .wording import name_places

MOST_HOPS = 3
MOST_BRANCHES = 3
LONGEST_QUESTION = 160
# A part's answer is checked by the next part's, so the reader need not be as sure of it.
LEAST_MARGIN_OF_A_PART = -3.0
_ROLE_BEFORE = re.compile(
    r"\b[Tt]he (?P<role>(?:(?!the |of )[a-z-]+ ){1,2})(?:of|for) (?:the )?(?:[a-z]+ )?[\"“]?$"
)
_ROLE_AFTER = re.compile(r"\.?'s (?P<role>[a-z-]+)")


def by_description(question: Question, hops: int = MOST_HOPS) -> Found | None:
    """Answer a question in which a description stands for a name, and the rest asks something of that."""
    if hops == 1 or len(question.text) > LONGEST_QUESTION:
        return None
    for phrase, role in _descriptions(question):
        if stems(question.text.replace(phrase, " ")) and (inner := _holder(question.index, phrase, role)):
            return _inside_out(question, phrase, inner, hops)
    return None


def answer_part(index: Index, text: str, hops: int = MOST_HOPS) -> Found | None:
    """Answers a short question that code has put."""
    question = Question(index, text)
    found = found_by_path(index, text) or by_description(question, hops)
    return found or read(question, least_margin=LEAST_MARGIN_OF_A_PART, hops=False).found


def _descriptions(question: Question) -> Iterator[tuple[str, str]]:
    text = question.text
    for start, end in name_places(question):
        if after := _ROLE_AFTER.match(text, end):
            yield text[start : after.end()], after["role"]
        elif before := _ROLE_BEFORE.search(text, 0, start):
            yield text[before.start() : end], before["role"].strip()


def _holder(index: Index, phrase: str, role: str) -> Found | None:
    """Asked who "the accounts of Acme" is, the reader names someone all the same. So it must be sure."""
    asked = f"Who is {phrase}?"
    if typed := found_by_path(index, asked):
        return typed
    found = read(Question(index, asked), hops=False).found
    is_a_name = found and not found.is_quoted and found.answers[0][0].isupper()
    return found if found and is_a_name and not stems(found.answers[0]) <= stems(phrase) else None


def _inside_out(question: Question, phrase: str, inner: Found, hops: int) -> Found | None:
    """Ask the question again with the holder's name. If nothing is found, the result has no answers."""
    asked = [question.text.replace(phrase, bridge) for bridge in inner.answers[:MOST_BRANCHES]]
    outer = [found for text in asked if (found := answer_part(question.index, text, hops - 1))]
    if not outer:
        return Found((), (), confidence=0) if inner.confidence == Found.confidence else None
    return replace(
        outer[0],
        answers=tuple(dict.fromkeys(answer for each in outer for answer in each.answers)),
        steps=(*inner.steps, *(step for each in outer for step in each.steps)),
        are_rivals=any(each.are_rivals for each in (inner, *outer)),
        confidence=min(each.confidence for each in (inner, *outer)),
    )
