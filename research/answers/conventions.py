"""Reads what a first sentence says by convention, as in "Ada Lovelace (1815-1852) was an English …"."""

import re

from ..retrieval.index import StoredPassage
from .english import COUNTRY, ENGLISH

# The parser often ends a sentence inside the brackets, so the opening is counted in characters.
OPENING = 300
_MONTH = r"(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]*"
_DATE = rf"\b(?:\d\d? {_MONTH},? |{_MONTH} \d\d?, ?|{_MONTH} )?\d{{3,4}}\b"
_CONVENTIONS = [
    (
        re.compile(each["asks"], re.IGNORECASE),
        re.compile(each["states"].replace("DATE", _DATE).replace("NATIONALITY", COUNTRY)),
    )
    for each in ENGLISH["convention"]
]


def by_convention(question: str, passage: StoredPassage) -> tuple[int, int] | None:
    """The start and end of the answer, in a passage about the question's subject."""
    for asks, states in _CONVENTIONS:
        if asks.search(question) and (found := states.search(passage.text[:OPENING])):
            return found.span("answer" if found["answer"] else "other")
    return None
