"""What the wording of a question tells: what it names, and what kind of answer it asks for."""

import re
import tomllib
from pathlib import Path

from ...core.text import STOP_WORDS, stems
from ..retrieval.hops import beginnings
from ..retrieval.seeds import Question

_HERE = Path(__file__).parent
ENGLISH = tomllib.loads((_HERE / "english.toml").read_text(encoding="utf-8"))
AUXILIARY: str = ENGLISH["words"]["auxiliary"]
ASKING = stems(ENGLISH["words"]["asking"])

FOCUS = 6  # words
LONG_QUESTION = 12  # words
_CLAUSE = re.compile(r"\w \w+,? (that|which|who|whose|where|what|\w+ed by) ")
_WH = "what|which|whom?|whose|where|when|how"
# Capitalised inside a question, it is part of a title.
_ASKING_WORD = re.compile(rf"\b(?:{_WH})\b|^(?i:{_WH})\b")
_CLASS = re.compile(
    r"(?: (?:is|was|are|were) the| of the)?(?: (?:name|kind|type) of(?: the)?)?"
    r"(?P<class>(?: [\w'.-]+){1,6}?)"
    rf"(?= (?:{'|'.join(sorted(STOP_WORDS))}|{ENGLISH['words']['verb']}|\w+ed)\b|[,?]|$)"
)
_CAPITALISED = re.compile(r"(?<![\w'])[^\W_a-z][\w'.-]*")
_QUALIFIER = re.compile(r"[\"”]?(?: \([^()]*\))?(?:'s\b)?")
_WITHIN_A_NAME = re.compile(r"[ :!&–-]*| (?:of|of the|de|von|van) ")


def _countries() -> dict[str, str]:
    lines = (_HERE / "countries.txt").read_text(encoding="utf-8").splitlines()[1:]
    groups = [group.split() for line in lines for group in line.split("|")]
    return {word.replace("_", " "): group[0] for group in groups for word in group}


_COUNTRIES = _countries()
COUNTRY = "|".join(map(re.escape, sorted(_COUNTRIES, key=len, reverse=True)))


def countries_as_written(text: str) -> list[str]:
    return re.findall(rf"\b(?:{COUNTRY})(?!\w)", text)


def countries_in(text: str) -> set[str]:
    """The same for "Danish" and "Denmark"."""
    return {_COUNTRIES[word] for word in countries_as_written(text)}


def plainer(question: str) -> str:
    for each in ENGLISH["plainer"]:
        question = re.sub(each["wording"], each["plain"], question, flags=re.IGNORECASE)
    return question


def expected_kind(question: str) -> str | None:
    kinds = ENGLISH["expects"].items()
    return next((kind for kind, wording in kinds if re.search(wording, question, re.IGNORECASE)), None)


def focus_of(question: str) -> tuple[str, set[str]]:
    """The class of thing asked for ("band", or just "who"), and the words next to the question word."""
    found = _question_word(question)
    if found is None:
        return "", stems(" ".join(question.split()[-FOCUS:]))
    before, after = question[: found.start()].split(), question[found.end() :]
    phrase = _CLASS.match(after) if found[0].lower() in ("what", "which") else None
    nouns = [word for word in phrase["class"].split() if word.islower()] if phrase else []
    around = [*before[-FOCUS:], *after.split()[:FOCUS]]
    return nouns[-1] if nouns else found[0].lower(), stems(" ".join(around))


def _question_word(question: str) -> re.Match[str] | None:
    found = list(_ASKING_WORD.finditer(question))
    if not found or found[0].start() <= len("During "):
        return next(iter(found), None)
    # Inside a sentence, "who" and "which" mostly open a clause, and "what" asks.
    return ([each for each in found if each[0] in ("what", "how")] or found)[-1]


def expected_types(question: str) -> set[str]:
    asked, _ = focus_of(question)
    return {type for type, nouns in ENGLISH["types"].items() if re.fullmatch(f"({nouns})s?", asked)}


def is_of_kind(answer: str, kind: str | None) -> bool:
    return kind is None or bool(re.search(ENGLISH["has"][kind], answer, re.IGNORECASE))


def has_words(wanted: str, text: str) -> bool:
    return beginnings(stems(wanted) - ASKING) <= beginnings(stems(text))


def attribute_asked(question: str) -> str:
    """The "interest rate" of "What is the interest rate on the loan?"."""
    found = re.search(ENGLISH["words"]["attribute"], question, re.IGNORECASE)
    return found["attribute"] if found else ""


def is_involved(question: str) -> bool:
    return bool(_CLAUSE.search(question)) or len(question.split()) >= LONG_QUESTION


def is_plain(question: Question) -> bool:
    """Short, without a clause or a choice, and not known to hold another question."""
    has_a_choice = re.search(r"(?<!^Who) or ", question.text)
    return not (is_involved(question.text) or has_a_choice or question.bridges)


def name_places(question: Question) -> list[tuple[int, int]]:
    """The start and end of each name, known to the graph or not, with any qualifier in brackets."""
    text = question.text
    places = [(name.start, name.end) for name in question.index.names_in(text)]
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
