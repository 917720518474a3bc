"""Answers "Who is the CFO of Acme?" and "Who is Ana Ruiz?" from the roles on WORKS_AT."""

import re

from ...core.text import STOP_WORDS, stems, words
from ...graph.database import Row
from ..retrieval.index import Index
from .quotes import quote_at
from .relationships import named_by
from .results import Found, Step

MOST_POSTS = 1000
_WHO_IS = re.compile(r"(?:who or what|who)(?: is|'s) (.+?)[?.\s]*", re.IGNORECASE)
_ROLE_AT = re.compile(r"(?P<role>.+) (?:of|at) (?P<employer>.+)")
_EMPLOYERS_ROLE = re.compile(r"(?P<employer>.+)'s (?P<role>.+)")


def by_post(index: Index, question: str) -> Found | None:
    asked = _WHO_IS.fullmatch(question)
    if asked is None:
        return None
    described = asked[1]
    people = named_by(index, described)
    for row in _posts(index, people):
        if row["person_id"] in people:
            return _found(index, row, row["person"], "is", f"{row['role']}, {row['employer']}")
    parts = _ROLE_AT.fullmatch(described) or _EMPLOYERS_ROLE.fullmatch(described)
    employers = named_by(index, parts["employer"]) if parts else []
    role = parts["role"] if parts and employers else described
    rows = [row for row in _posts(index, employers or None) if _is_role(role, row["role"])]
    # With several holders the graph cannot say which is meant, and the passages may.
    if len({row["person"] for row in rows}) != 1:
        return None
    return _found(index, rows[0], rows[0]["employer"], rows[0]["role"], rows[0]["person"])


def _posts(index: Index, ids: list[str] | None) -> list[Row]:
    return index.graph.read("answers/posts", ids=ids, documents=index.documents, limit=MOST_POSTS)


def _is_role(asked: str, stated: str) -> bool:
    """The same words but for "officer", or the one the initials of the other."""
    a, b = stems(asked), stems(stated)
    is_abbreviated = a == stems(_initials(stated)) or b == stems(_initials(asked))
    return bool(a and b) and (a - {"offic"} == b - {"offic"} or is_abbreviated)


def _initials(role: str) -> str:
    return "".join(word[0] for word in words(role) if word not in STOP_WORDS)


def _found(index: Index, row: Row, start: str, relation: str, answer: str) -> Found | None:
    quotes = tuple(
        quote_at(passage, row["start"], row["end"]) for passage in index.passages([row["passage"]])
    )
    return Found((answer,), (Step(start, relation, answer, quotes),)) if quotes else None
