"""A question that holds another is answered from the inside out."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ...core.text import stems
from ..paths.answering import found_by_path
from ..retrieval.chains import rank_seeds
from ..retrieval.index import Index
from ..retrieval.seeds import Question
from .composing import answer_from
from .reading import read
from .results import Answer, Found

MOST_HOPS = 4
MOST_BRANCHES = 3
LONGEST_QUESTION_TO_SPLIT = 300
# "the supplier for the pilot " and "'s supplier": what turns a name into a description of something else.
_ROLE_BEFORE = re.compile(
    r"\b[Tt]he (?:(?!the |of )[a-z-]+ ){1,2}(?:of|for|on|behind) (?:the )?(?:[a-z]+ )?[\"“]?$"
)
_ROLE_AFTER = re.compile(r"\.?'s (?:(?:main|chief|lead|line|parent|project) )?[a-z-]+")
_QUALIFIER = re.compile(r"[\"”]?(?: \([^()]*\))?")


def by_parts(question: Question) -> Answer | None:
    found = _by_structure(question.index, question.text, MOST_HOPS)
    return found and answer_from(question, found)


def _by_structure(index: Index, question: str, hops: int) -> Found | None:
    if len(question) > LONGEST_QUESTION_TO_SPLIT:
        return None
    if found := found_by_path(index, question):
        return found
    if hops == 1:
        return None
    for phrase in dict.fromkeys(_inner_phrases(index, question)):
        asks_for_more = stems(question.replace(phrase, " "))
        if asks_for_more and (found := _inside_out(index, question, phrase, hops)):
            return found
    return None


def _inner_phrases(index: Index, question: str) -> Iterator[str]:
    """Descriptions that stand for something unnamed: "the supplier for Project X", "Ortiz's manager"."""
    for name in index.names_in(question):
        start, end = name.start, name.end - 2 * question[: name.end].endswith("'s")
        if qualifier := _QUALIFIER.match(question, end):
            end = qualifier.end()
        if role := _ROLE_AFTER.match(question, end):
            yield question[start : role.end()]
        elif role := _ROLE_BEFORE.search(question[:start]):
            yield question[role.start() : end]


def _inside_out(index: Index, question: str, phrase: str, hops: int) -> Found | None:
    inner = _one_part(index, f"Who or what is {phrase}?", hops=1)
    if inner is None:
        return None
    inner = _narrowed_to_a_name(index, inner, phrase)
    answers, steps, are_rivals = [], list(inner.steps), inner.are_rivals
    is_settled = not inner.answers
    for bridge in inner.answers[:MOST_BRANCHES]:
        is_a_name = not bridge.islower() and any(letter.isalpha() for letter in bridge)
        if is_a_name and (outer := _one_part(index, question.replace(phrase, bridge), hops - 1)):
            answers += outer.answers
            steps += outer.steps
            are_rivals |= outer.are_rivals
            is_settled = True
    return Found(tuple(dict.fromkeys(answers)), tuple(steps), are_rivals) if is_settled else None


def _narrowed_to_a_name(index: Index, inner: Found, phrase: str) -> Found:
    """Without the reader an answer is a whole sentence, and the next hop starts from its first new name."""
    if len(inner.steps) != 1 or inner.answers != (inner.steps[0].quotes[0].quote,):
        return inner
    [sentence] = inner.answers
    names = [sentence[name.start : name.end] for name in index.names_in(sentence)]
    new = next((name for name in names if not stems(name) <= stems(phrase)), None)
    return Found((new,), (replace(inner.steps[0], end=new),)) if new else inner


def _one_part(index: Index, text: str, hops: int) -> Found | None:
    question = Question(index, text)
    return _by_structure(index, text, hops) or read(question, rank_seeds(question))
