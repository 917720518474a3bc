"""Who wrote the document: header fields, bylines, a paper's authors, and a mail's signature."""

import re
from collections.abc import Iterator
from itertools import pairwise

from ...core.extraction import EntityType, Kind, Relation
from ..entities.names import Names
from ..entities.roles import ROLE
from ..profile import Profile
from .edges import Edge, Line
from .people import named_in
from .wording import PATTERNS

BYLINE_SENTENCES = 12
_ROLE_BEFORE_COMPANY = re.compile(rf"({ROLE})(?:,| at| \|) ")
_AUTHORS = (EntityType.PERSON, EntityType.ORGANIZATION)


def author_edges(lines: list[Line], profile: Profile, names: Names) -> Iterator[Edge]:
    for field in profile.fields:
        is_quoted_mail = profile.kind is Kind.EMAIL and field != profile.sender
        if field.purpose != "author" or is_quoted_mail or profile.kind in (Kind.CONTRACT, Kind.FILING):
            continue
        for author in named_in(field, names, EntityType.PERSON) or named_in(field, names, *_AUTHORS):
            yield Edge(author, Relation.AUTHORED, None, field.sentence, 0.95)
    if profile.kind is Kind.PAPER:
        yield from _paper_authors(lines)
    elif profile.kind is not Kind.CONTRACT:
        for line in lines[:BYLINE_SENTENCES]:
            yield from _byline(line)


def signature_edges(lines: list[Line]) -> Iterator[Edge]:
    """Read a name on a line of its own, with "Job title, Company" beneath it."""
    for above, below in pairwise(lines):
        if len(above.sentence.span) > 6 or len(above.occurrences) != 1:
            continue
        people, companies = above.of_type(EntityType.PERSON), below.of_type(EntityType.ORGANIZATION)
        if not people or not companies or people[0].span.text != above.sentence.text:
            continue
        if role := _ROLE_BEFORE_COMPANY.fullmatch(below.before(companies[-1])):
            yield Edge(
                people[0].mention, Relation.WORKS_AT, companies[-1].mention, below.sentence, 0.8, role[1]
            )


def _byline(line: Line) -> Iterator[Edge]:
    named = line.of_type(*_AUTHORS)
    if not named or not PATTERNS["byline"].search(line.before(named[0])):
        return
    # "The novel was written by X" is about something else.
    if any(
        "subj" in token.dep_ and "this" not in token.doc[token.left_edge.i].lower_
        for token in line.sentence.span
    ):
        return
    for author in line.of_type(line.type_of(named[0])):
        yield Edge(author.mention, Relation.AUTHORED, None, line.sentence, 0.85)


def _paper_authors(lines: list[Line]) -> Iterator[Edge]:
    for line in lines[:30]:
        if line.sentence.text.lower().startswith("abstract"):
            return
        for author in line.of_type(EntityType.PERSON):
            yield Edge(author.mention, Relation.AUTHORED, None, line.sentence, 0.85)
