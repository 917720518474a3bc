"""What the wording of a question tells: what it names, and what kind of answer it asks for."""

import re
from enum import Enum, auto
from functools import lru_cache
from pathlib import Path

from ...core.languages import ENGLISH
from ...core.text import STOP_WORDS, capitalised
from ...extraction.language.patterns import Cues
from ...extraction.language.values import values_in
from ..retrieval.seeds import Question

CUES = Cues(Path(__file__).with_name("cues.toml"))
AUXILIARY = CUES["auxiliary"].pattern

_YES_OR_NO = re.compile(
    rf"(?i)(?P<auxiliary>{AUXILIARY}) (?!you (?:tell|give|explain|summ|list|show|please))"
)
_ASKING = re.compile(rf"(?i)(?:how \w+|wh\w+)(?:'s)? (?:(?:\w+ ){{0,3}}?(?P<auxiliary>{AUXILIARY}) )?")
_CAPITALISED = re.compile(r"(?<![\w'])(?!I\b)[^\W_a-z][\w'.-]*")
_QUALIFIER = re.compile(r"[\"”]?(?: \([^()]*\))?(?:'s\b)?")
_WITHIN_A_NAME = re.compile(r"[ :!&–-]*| (?:of|of the|de|von|van) ")
_SUBJECT = re.compile(
    r"(?i)(?:i|we|you|they|he|she|it|there)\b|(?:(?:the|an?|our|my|either|each|any|\w+ed|\w+'s|\w+ or) )*\S+"
)


class Asks(Enum):
    NUMBER = auto()
    YEAR = auto()
    DATE = auto()
    PERSON = auto()
    PLACE = auto()
    EXPLANATION = auto()
    YES_OR_NO = auto()
    THING = auto()


@lru_cache(maxsize=64)
def asked_for(question: str) -> Asks:
    if _YES_OR_NO.match(question):
        return Asks.YES_OR_NO
    kinds = (each for each in Asks if each.name.lower() in CUES and CUES.has(each.name.lower(), question))
    return next(kinds, Asks.THING)


def could_answer(text: str, asks: Asks) -> bool:
    """Whether a text has the kind of thing that is asked for."""
    if asks is Asks.NUMBER:
        return any(not value.is_date for value in values_in(text)) or bool(re.search(r"(?i)\bone\b", text))
    if asks in (Asks.DATE, Asks.YEAR):
        return any(map(str.isdigit, text)) or (asks is Asks.DATE and CUES.has("time_word", text))
    if asks in (Asks.PERSON, Asks.PLACE):
        return any(letter.isalpha() for letter in CUES.without("time_word", text))
    return True


def as_statement(question: Question) -> str:
    """Turn a question such as "Is Acme a bank?" into its statement."""
    auxiliary, _, rest = question.text.rstrip("?. ").partition(" ")
    offset = len(auxiliary) + 1
    named = [end - offset for start, end in name_places(question) if rest[: start - offset] in ("", "the ")]
    subject = _SUBJECT.match(rest)
    end = named[0] if named else subject.end() if subject else 0
    verb = "" if auxiliary.lower() in ("do", "does") else f" {auxiliary.lower()}"
    return f"{rest[:1].upper()}{rest[1:end]}{verb}{rest[end:]}."


def with_its_answer(question: Question, answer: str) -> str:
    """Turn a question and its answer into a statement: The fee is £4."""
    text = question.text.rstrip("?. ")
    asking = _ASKING.match(text)
    if asking is None or asking["auxiliary"] is None:
        return f"{answer} {text[asking.end() :] if asking else text}."
    rest = text[asking.start("auxiliary") :]
    if asking["auxiliary"].lower() in ("is", "are", "was", "were") and asked_for(text) in (
        Asks.THING,
        Asks.PERSON,
    ):
        return f"{capitalised(text[asking.end() :])} {asking['auxiliary']} {answer}."
    return f"{as_statement(Question(question.index, capitalised(rest))).rstrip('.')} {answer}."


def name_places(question: Question) -> list[tuple[int, int]]:
    """The start and end of each name, known to the graph or not, with any qualifier in brackets."""
    text = question.text
    places = [(name.start, name.end) for name in question.index.names_in(text)]
    if question.index.language_of(text) == ENGLISH:  # German has capitals on all nouns, and Chinese none
        places += [word.span() for word in _CAPITALISED.finditer(text, 1) if not word[0].islower()]
    joined: list[tuple[int, int]] = []
    for start, end in sorted(places):
        if start == 0 and text[:end].split()[0].lower() in STOP_WORDS:
            continue
        if qualifier := _QUALIFIER.match(text, end):
            end = qualifier.end()
        if joined and (start <= joined[-1][1] or _WITHIN_A_NAME.fullmatch(text, joined[-1][1], start)):
            start, earlier_end = joined.pop()
            end = max(end, earlier_end)
        joined.append((start, end))
    return [(start, end - 2 * text[:end].endswith("'s")) for start, end in joined]


def names_of(question: Question) -> list[str]:
    return [question.text[start:end].strip('"”') for start, end in name_places(question)]
