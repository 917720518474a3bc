"""Job titles. A role is something that a person holds, and never a name."""

import re

from ...core.text import words
from .lexicon import ROLES, is_generic

_NO_MODIFIER = (
    r"(?i:of|at|for|to|in|by|the|a|an|is|was|as|with|said|told|former|and|its|our)|bec[ao]mes?|[a-z]+ed"
)
_MODIFIER = rf"(?!(?:{_NO_MODIFIER})\b)[A-Za-z&-]+ "
_ONE_ROLE = rf"(?:{_MODIFIER}){{0,3}}(?i:(?:co-|vice-)?(?:{'|'.join(sorted(ROLES))}))\b"
_CAPITALISED_FIELD = r"[A-Z][A-Za-z&]*(?: (?:and |& )?[A-Z][A-Za-z&]*){0,2}"
_PLAIN_FIELD = r"(?!the\b|an?\b)[a-z]+(?: (?:and |& )?(?!at\b|of\b|for\b|with\b|in\b)[a-z]+)??"
_FIELD_OF_WORK = rf"(?: (?:of|for) (?:{_CAPITALISED_FIELD}|{_PLAIN_FIELD})\b)?"
ROLE = rf"{_ONE_ROLE}(?:(?:,| and|, and| &) {_ONE_ROLE}){{0,2}}{_FIELD_OF_WORK}"
SHORTEST_CLIPPING = 5


def is_role(text: str) -> bool:
    """Whether it is a job title, such as Head of Procurement, and no name, such as James Dean."""
    parts = words(re.split(r" (?:of|for) ", text)[0])
    if not parts:
        return False
    # "Anchorage Advisors" are a firm.
    is_unnamed = all(word.isupper() or is_generic(word) for word in text.split()[:-1])
    head = parts[-1].removesuffix("s") if is_unnamed else parts[-1]
    is_clipped = len(head) >= SHORTEST_CLIPPING and any(role.startswith(head) for role in ROLES)
    if is_clipped and all(map(is_generic, parts[:-1])):
        return True
    # Many short ones are family names too.
    return head in ROLES and (len(head) > SHORTEST_CLIPPING or len(parts) != 2 or text.split()[0].isupper())
