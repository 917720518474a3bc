"""Tells when a sentence answers another question than the one asked.

The reader is as sure of a budget, when asked what was spent, as of the spending. So its score is no guard.
"""

import re
import tomllib
from pathlib import Path

from ...core.text import STOP_WORDS, stems, words
from ..retrieval.hops import beginnings
from ..retrieval.index import StoredPassage
from ..retrieval.seeds import Question
from .english import ASKING, ENGLISH, expected_kind, is_plain, names_of
from .results import Quote

MEANINGS = tomllib.loads(Path(__file__).with_name("meanings.toml").read_text(encoding="utf-8"))
_WORDS = MEANINGS["words"]
_TABLES_FOR_KIND = {"date": ["times"], "year": ["times"], "name": ["parts"]}
_TABLES_FOR_FIGURES = ["amounts", "profits", "bounds", "rates"]
_ROLE = re.compile(
    r"(?i:who(?: or what)? (?P<verb>is|are|was|were) (?:the |our )?(?:current )?)"
    r"(?:[A-Z][^']*'s )?(?P<role>(?!in |on |at )[\w -]+?)(?: (?:of|for|at|on|in) .+)?\W*"
)
_AGENT_ENDING = re.compile(r"(?<=\w{3})(?:[eo]r|ant|ent|ist)?s?$")
_HOLDER = r"(?:s?he|(?P<name>(?-i:[A-Z][\w'-]*(?: [A-Z][\w'-]*){0,3})))"
_LABELS = (
    re.compile(rf"\b(?P<sort>(?i:{_WORDS['before_a_name']})) (?P<name>[A-Z\d][\w-]*)"),
    re.compile(rf"\b(?P<name>[A-Z][\w-]*) (?P<sort>{_WORDS['after_a_name']})\b"),
)


def is_beside_the_point(question: Question, passage: StoredPassage, quote: Quote, answer: str) -> bool:
    """Only a plain question is judged: a sentence that ends a chain of hops has just a part of its words."""
    if not is_plain(question):
        return False
    return (
        is_of_another_thing(question, passage, quote)
        or _has_another_meaning(question, passage, quote)
        or _lacks_the_role(question, passage, quote)
        or _is_a_former_holder(question, passage, answer)
    )


def touches_the_matter(question: Question, quote: Quote) -> bool:
    """The sentence has something of the question besides its names, in those words or in others."""
    wording = f"{_without_names(question)} {_spoken_role(question.text) or ''}"
    has_a_word = beginnings(stems(wording) - ASKING) & beginnings(stems(quote.quote))
    has_a_meaning = any(_meanings(each, wording) & _meanings(each, quote.quote) for each in _tables(question))
    return bool(has_a_word) or has_a_meaning or not stems(wording) - ASKING


def present_post(question: str) -> str | None:
    """The "Head" of "Who is the Head of IT?"."""
    asked = _ROLE.fullmatch(question)
    is_present = asked and asked["verb"].lower() in ("is", "are") and not _has("former|previous", question)
    return asked["role"] if asked and is_present and _has(_WORDS["post"], asked["role"]) else None


def is_of_another_thing(question: Question, passage: StoredPassage, quote: Quote) -> bool:
    """A sentence is about the project, site or the like that it names, or else the one last named."""
    earlier = [passage.text[start:end] for start, end in reversed(passage.sentences) if end <= quote.start]
    for sort, asked in _labels(question.text).items():
        for text in (quote.quote, *earlier, passage.section or "", passage.title):
            if asked & set(words(text)):
                break
            if sort in _labels(text):
                return True
    return False


def _labels(text: str) -> dict[str, set[str]]:
    labels: dict[str, set[str]] = {}
    for found in (each for pattern in _LABELS for each in pattern.finditer(text)):
        # "Project Manager" is a post, and "The plant" has no name.
        if found["name"].lower() not in STOP_WORDS - {"a", "d"} and not _has(_WORDS["post"], found["name"]):
            labels.setdefault(found["sort"].lower(), set()).update(words(found["name"]))
    return labels


def _has_another_meaning(question: Question, passage: StoredPassage, quote: Quote) -> bool:
    """The sentence has none of the meanings that are asked for, and one that is not."""
    wording = _without_names(question)
    for table in _tables(question):
        asked, stated = _meanings(table, wording), _meanings(table, quote.quote)
        if asked and stated and not asked & (stated | _meanings(table, passage.section or "")):
            return True
    return False


def _lacks_the_role(question: Question, passage: StoredPassage, quote: Quote) -> bool:
    """Asked for a role that nobody is said to have, the reader gives whoever has another."""
    role = _spoken_role(question.text)
    if role is None:
        return False
    # The sentence before may be a label, or introduce the role: "There is a new sponsor. Ana took over."
    start = max((start for start, end in passage.sentences if end <= quote.start), default=quote.start)
    around = f"{passage.title}\n{passage.section or ''}\n{passage.text[start : quote.end]}"
    initials = "".join(word[0] for word in words(around))
    is_named = _has(rf"{re.escape(_AGENT_ENDING.sub('', role)[:6])}\w*", around)
    is_spelt_out = len(role) <= 3 and role in initials
    return not (is_named or is_spelt_out or _meanings("parts", role) & _meanings("parts", around))


def _spoken_role(question: str) -> str | None:
    """The last word of the role asked for, if it is one that a text would name."""
    asked = _ROLE.fullmatch(question)
    if asked is None or re.fullmatch(f"(?:{_WORDS['unspoken_roles']})s?", asked["role"]):
        return None
    role = asked["role"].rpartition(" ")[2]
    is_a_noun = role.islower() and not role.endswith(("ing", "ed"))
    is_a_relative = _has(f"(?:{ENGLISH['words']['relative']})s?", role)
    return role.lower() if (is_a_noun and not is_a_relative) or _has(_WORDS["post"], role) else None


def _is_a_former_holder(question: Question, passage: StoredPassage, answer: str) -> bool:
    post = present_post(question.text)
    return post is not None and bool(set(words(answer)) & set(words(_former_holders(post, passage))))


def _former_holders(post: str, passage: StoredPassage) -> str:
    """Their names, or for "he" or "she" the sentence before."""
    holders = []
    for wording in _WORDS["held_no_longer"]:
        pattern = wording.replace("NAME", _HOLDER).replace("POST", re.escape(post))
        for found in re.finditer(rf"(?i)\b{pattern}\b", passage.text):
            before = [passage.text[start:end] for start, end in passage.sentences if end <= found.start()]
            holders += [found["name"]] if found["name"] else before[-1:]
    return " ".join(holders)


def _tables(question: Question) -> list[str]:
    return _TABLES_FOR_KIND.get(expected_kind(question.text) or "", _TABLES_FOR_FIGURES)


def _without_names(question: Question) -> str:
    text = question.text
    for name in names_of(question):
        text = text.replace(name, "|")
    return text


def _meanings(table: str, text: str) -> set[str]:
    return {name for name, wordings in MEANINGS[table].items() if _has(wordings, text)}


def _has(pattern: str, text: str) -> bool:
    return bool(re.search(rf"\b(?:{pattern})(?!\w)", text, re.IGNORECASE))
