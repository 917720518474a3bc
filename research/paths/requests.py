"""Reads a whole question: whether it wants a list, a count, a total or a yes, and of what."""

import datetime
import re
from collections.abc import Iterator

from ..retrieval.index import Index
from .grammar import Grammar
from .naming import Naming
from .plans import Both, Either, Every, Extreme, Linked, Named, Plan, Request, Without
from .wordings import ANYONE, LINKS, REWRITES, Arrow, tokens_of

MOST_WORDS = 24
_OPENING = re.compile(
    r"(?i)(?:(?P<total>(?:what is|list) (?:the )?(?:total|combined|sum of(?: the)?))|(?P<who>who)"
    r"|(?P<count>how many)|(?P<list>list)|(?P<what>what|which)"
    r"|(?P<whether>is|are|was|were|does|do|did|has|have)) (?P<rest>.+)"
)
_IS = re.compile(r"(?i)(?:is|are|was|were) ")


def requests_in(index: Index, question: str, today: datetime.date) -> Iterator[Request]:
    """The readings of the question, the likeliest first."""
    text = question.rstrip("?.! ")
    for pattern, result in REWRITES:
        text = pattern.sub(result, text)
    opening = _OPENING.fullmatch(text)
    rest = opening["rest"] if opening else ""
    tokens = tokens_of(rest)
    if opening is None or not 0 < len(tokens) <= MOST_WORDS:
        return
    grammar, end = Grammar(tokens, Naming(index, rest, tokens), today), len(tokens)
    if opening["whether"]:
        for k in range(1, end):
            for clause in grammar.clauses(k, end):
                yield from (Request("whether", Both(each, clause)) for each in grammar.things(0, k))
    elif opening["who"]:
        yield from (Request("list", plan) for plan in _who(grammar, end, bool(_IS.match(rest))))
    elif opening["what"]:
        yield from (Request("list", plan) for plan in _what(grammar, end, bool(_IS.match(rest))))
    else:
        form = "count" if opening["count"] else "total" if opening["total"] else "list"
        yield from (Request(form, plan) for plan in grammar.things(0, end) if _can_be_listed(plan))


def _who(grammar: Grammar, end: int, asks_identity: bool) -> Iterator[Plan]:
    for plan in grammar.things(0, end) if asks_identity else []:
        if isinstance(plan, Named):
            yield Linked((Arrow(LINKS["post"], True),), plan)
        elif _can_be_listed(plan):
            yield Both(Every(ANYONE), plan)
    yield from filter(_can_be_listed, grammar.narrowed(Every(ANYONE), 0, end))


def _what(grammar: Grammar, end: int, asks_identity: bool) -> Iterator[Plan]:
    for plan in grammar.things(0, end):
        # "What is the policy on travel?" asks what it says, and not for its title.
        is_explained = asks_identity and isinstance(head := _head(plan), Every) and head.is_one
        if _can_be_listed(plan) and not (is_explained and not isinstance(plan, Extreme)):
            yield plan
    for clause in grammar.clauses(0, end):
        if not isinstance(clause, Linked):
            yield clause
        elif clause.start and (arrows := tuple(each for each in clause.arrows if not each.link.vague)):
            yield Linked(arrows, clause.start)


def _can_be_listed(plan: Plan) -> bool:
    """Whether a plan can be listed. A name is no answer to itself, and the graph lacks some people."""
    match plan:
        case Every(kind, is_one):
            return kind.listable and not is_one
        case Either(first, second):
            return _can_be_listed(first) and _can_be_listed(second)
        case Without(first, _):
            return _can_be_listed(first)
        case Both(Every(), second):
            return not isinstance(second, Named) and (_can_be_listed(second) or _can_be_listed(plan.first))
        case Linked(_, start):
            return start is not None
    return not isinstance(plan, Named)


def _head(plan: Plan) -> Plan:
    return _head(plan.first) if isinstance(plan, Both | Without) else plan
