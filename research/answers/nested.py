"""A question that holds another is answered from the inside out."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from ...core.text import stems
from ..paths.answering import found_by_path
from ..retrieval.index import Index
from ..retrieval.seeds import Question
from .chained import read_chains
from .composing import answer_from
from .english import ENGLISH, has_words, name_places, plainer
from .reading import read
from .results import Answer, Found

MOST_HOPS = 4
MOST_BRANCHES = 3
LONGEST_QUESTION_TO_SPLIT = 160
# "the supplier for the pilot " and "'s supplier": what turns a name into a description of something else.
_ROLE_BEFORE = re.compile(
    r"\b[Tt]he (?P<role>(?:(?!the |of )[a-z-]+ ){1,2})(?:of|for|on|behind) (?:the )?(?:[a-z]+ )?[\"“]?$"
)
_ROLE_AFTER = re.compile(
    r"\.?'s (?P<role>(?:(?:main|chief|lead|line|parent|project|[mp]aternal|first|second) )?[a-z-]+)"
)
# "the company that supplies "; and "the city where " or "the firm " with " is based" or " worked for".
_CLAUSE_BEFORE = re.compile(
    r"\b[Tt]he (?P<class>[a-z]+(?: [a-z]+)?) (?:that|which|who) (?P<does>(?!the )[a-z]+ (?:[a-z]+ ){0,2})$"
)
_SUBJECT_BEFORE = re.compile(
    r"\b[Tt]he (?P<class>[a-z]+) (?:(?P<where>where|in which) |that |which )?(?:the (?:[a-z]+ (?:of )?)?)?$"
)
_PREDICATE_AFTER = re.compile(
    r"(?: (?P<auxiliary>is|was|are|were))?"
    r"(?P<verb> (?:\w+ed|born|found|built|held|made|set|fought|from|part of)\b"
    r"(?: (?:in|at|for|to)\b(?=\W*$|,))?)"
)
# In "the city of Kiel", the name is the thing itself.
_APPOSITION = re.compile(r"(city|town|village|state|island|kingdom) $")
_PERSON = re.compile(rf"\b(?:{ENGLISH['words']['person']})\s*$")


class Description(NamedTuple):
    """A phrase that stands for something unnamed: "the supplier for Project X", "Ortiz's manager"."""

    phrase: str
    role: str  # empty for a clause
    question: str  # asks what the phrase stands for


def by_parts(question: Question) -> Answer | None:
    found = _by_descriptions(question, MOST_HOPS)
    return found and answer_from(question, found)


def answer_part(index: Index, text: str, hops: int = MOST_HOPS) -> Found | None:
    """Answers a short question that code has put."""
    if found := found_by_path(index, text) or _by_descriptions(Question(index, text), hops):
        return found
    question = Question(index, plainer(text))
    # Asked when the director of a film was born, the reader would give the year of the film.
    is_nested = hops > 1 and any(_PERSON.search(each.role) for each in _descriptions(question))
    return None if is_nested and not text.startswith("Who") else read(question)


def _by_descriptions(question: Question, hops: int) -> Found | None:
    if hops == 1 or len(question.text) > LONGEST_QUESTION_TO_SPLIT:
        return None
    index = question.index
    text = _through_relatives(Question(index, plainer(question.text)))
    for description in _descriptions(Question(index, text)):
        asks_for_more = stems(text.replace(description.phrase, " ")) - stems("name called")
        if asks_for_more and (inner := _inner_part(index, description)):
            question.bridges.update(inner.answers)
            if found := _inside_out(index, text, description.phrase, inner, hops):
                return found
    return None


def _descriptions(question: Question) -> Iterator[Description]:
    for start, end in name_places(question):
        name = question.text[start:end]
        if not name.isdigit() and (found := _around(question.text[:start], name, question.text[end:])):
            yield found


def _around(before: str, name: str, after: str) -> Description | None:
    if role := _ROLE_AFTER.match(after):
        return _by_role(name + role[0], role["role"])
    subject, predicate = _SUBJECT_BEFORE.search(before), _PREDICATE_AFTER.match(after)
    if subject and predicate and (subject["where"] or predicate["auxiliary"]):
        return Description(subject[0] + name + predicate[0], "", _asking_for(subject, name, predicate))
    if (role := _ROLE_BEFORE.search(before)) and not _APPOSITION.fullmatch(role["role"]):
        return _by_role(role[0] + name, role["role"].strip())
    if clause := _CLAUSE_BEFORE.search(before):
        return Description(clause[0] + name, "", f"Which {clause['class']} {clause['does']}{name}?")
    return None


def _asking_for(subject: re.Match[str], name: str, predicate: re.Match[str]) -> str:
    asking = f"In which {subject['class']}" if subject["where"] else f"Which {subject['class']}"
    words = [asking.replace("In which place", "Where"), predicate["auxiliary"], name + predicate["verb"]]
    return f"{' '.join(filter(None, words))}?"


def _by_role(phrase: str, role: str) -> Description:
    return Description(phrase, role, f"{'Who' if _PERSON.search(role) else 'Who or what'} is {phrase}?")


def _through_relatives(question: Question) -> str:
    """ "Ana's maternal grandfather" becomes "the father of Ana's mother"."""
    for phrase, role, _ in _descriptions(question):
        if role in ENGLISH["relatives"]:
            last, between = ENGLISH["relatives"][role]
            return question.text.replace(phrase, f"the {last} of {phrase.replace(role, between)}")
    return question.text


def _inner_part(index: Index, description: Description) -> Found | None:
    phrase, role, asked = description
    inner = answer_part(index, asked, hops=1)
    if inner is None or not (_PERSON.search(role) or _bears_out(inner, role)):
        return None
    return _narrowed_to_a_name(index, inner, phrase)


def _inside_out(index: Index, question: str, phrase: str, inner: Found, hops: int) -> Found | None:
    answers, steps, are_rivals = [], list(inner.steps), inner.are_rivals
    is_settled = not inner.answers
    for bridge in inner.answers[:MOST_BRANCHES]:
        is_a_name = not bridge.islower() and any(letter.isalpha() for letter in bridge)
        if is_a_name and (outer := _outer_part(index, question.replace(phrase, bridge), hops)):
            answers += outer.answers
            steps += outer.steps
            are_rivals |= outer.are_rivals
            is_settled = True
    return Found(tuple(dict.fromkeys(answers)), tuple(steps), are_rivals) if is_settled else None


def _outer_part(index: Index, text: str, hops: int) -> Found | None:
    """What is left may have hops of its own, which no description takes apart."""
    found = answer_part(index, text, hops - 1)
    return found or (read_chains(Question(index, text), is_outer_part=True) if hops == MOST_HOPS else None)


def _bears_out(inner: Found, role: str) -> bool:
    """Asked who or what "the accounts of Acme" is, the reader names someone all the same."""
    is_typed = not inner.steps or not stems(role) <= stems(inner.steps[-1].relation)
    return is_typed or has_words(role, " ".join(quote.quote for quote in inner.steps[-1].quotes))


def _narrowed_to_a_name(index: Index, inner: Found, phrase: str) -> Found:
    """Without the reader an answer is a whole sentence, and the next hop starts from its first new name."""
    if len(inner.steps) != 1 or inner.answers != (inner.steps[0].quotes[0].quote,):
        return inner
    [sentence] = inner.answers
    names = [sentence[name.start : name.end] for name in index.names_in(sentence)]
    new = next((name for name in names if not stems(name) <= stems(phrase)), None)
    return Found((new,), (replace(inner.steps[0], end=new),)) if new else inner
